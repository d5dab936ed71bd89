import type { UIMessageChunk } from "ai";
import { sql } from "drizzle-orm";
import { bigserial, index, integer, json, pgTable, primaryKey, text, uniqueIndex, uuid } from "drizzle-orm/pg-core";
import type { Conversation, Message, MessageParts, ReplyUsage } from "@/lib/contract/conversation";
import { createdAt, id, moment } from "../columns";
import { projects } from "./projects";
import { userId } from "./users";

export const conversations = pgTable(
  "conversations",
  {
    id: id(),
    ownerId: userId(),
    projectId: uuid().references(() => projects.id, { onDelete: "set null" }),
    kind: text().$type<Conversation["kind"]>().notNull(),
    title: text(),
    createdAt: createdAt(),
    updatedAt: createdAt(),
  },
  (table) => [index().on(table.ownerId, table.updatedAt), index().on(table.projectId, table.updatedAt)],
);
export type ConversationRow = typeof conversations.$inferSelect;

export const messages = pgTable(
  "messages",
  {
    id: id(),
    position: bigserial({ mode: "number" }).notNull(),
    conversationId: uuid()
      .notNull()
      .references(() => conversations.id, { onDelete: "cascade" }),
    role: text().$type<Message["role"]>().notNull(),
    /** Who wrote it, or had the tool run; null for a model's reply and where it is not known. It outlives the account. */
    authorId: uuid(),
    /** `json`, not `jsonb`, which refuses NUL and reorders keys. Holds ids, never links. */
    parts: json().$type<MessageParts>().notNull(),
    searchText: text().notNull().default(""),
    artifactIds: uuid().array().notNull().default(sql`'{}'`),
    /** A user message that is a slash command. */
    command: json().$type<{ name: string; input: Record<string, unknown> }>(),
    status: text().$type<Message["status"]>().notNull(),
    error: json().$type<Message["error"]>(),
    usage: json().$type<ReplyUsage>(),
    /** Renewed, by the database's clock, while a process works on this reply. */
    leaseExpiresAt: moment(),
    stopRequestedAt: moment(),
    /** An edit or a retry took it out of the thread. */
    replacedAt: moment(),
    createdAt: createdAt(),
  },
  (table) => [
    index().on(table.conversationId, table.position),
    uniqueIndex("messages_one_live_reply").on(table.conversationId).where(sql`${table.status} = 'streaming'`),
    index().using("gin", table.searchText.op("gin_trgm_ops")),
  ],
);
export type MessageRow = typeof messages.$inferSelect;

/** A reply's stream, in batches, from which any process can replay it. */
export const replyEvents = pgTable(
  "reply_events",
  {
    messageId: uuid()
      .notNull()
      .references(() => messages.id, { onDelete: "cascade" }),
    sequence: integer().notNull(),
    chunks: json().$type<UIMessageChunk[]>().notNull(),
    createdAt: createdAt(),
  },
  (table) => [primaryKey({ columns: [table.messageId, table.sequence] })],
);
