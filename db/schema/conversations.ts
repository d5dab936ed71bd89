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

const conversationId = () =>
  uuid()
    .notNull()
    .references(() => conversations.id, { onDelete: "cascade" });

export const messages = pgTable(
  "messages",
  {
    id: id(),
    position: bigserial({ mode: "number" }).notNull(),
    conversationId: conversationId(),
    /** The message before it in its branch. Messages with one parent are the branches that edits and retries made. */
    parentId: uuid(),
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
    /** When an edit, a retry or a switch of branch last took it out of the thread. */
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

/** What one person has pinned or archived. The other members of a project do not see it. */
export const conversationMarks = pgTable(
  "conversation_marks",
  {
    userId: userId(),
    conversationId: conversationId(),
    mark: text().$type<"pinned" | "archived">().notNull(),
  },
  (table) => [primaryKey({ columns: [table.userId, table.conversationId] }), index().on(table.conversationId)],
);

/** A public link, with all that it shows: nothing written later is added unless the link is updated. */
export const conversationShares = pgTable(
  "conversation_shares",
  {
    id: id(),
    conversationId: conversationId().unique(),
    sharedBy: userId(),
    title: text(),
    messageIds: uuid().array().notNull(),
    artifactIds: uuid().array().notNull(),
    sharedAt: createdAt(),
  },
  (table) => [index().on(table.sharedBy)],
);
export type ConversationShareRow = typeof conversationShares.$inferSelect;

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
