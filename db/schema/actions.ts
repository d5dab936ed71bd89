import { sql } from "drizzle-orm";
import { bigserial, index, integer, json, pgTable, text, uuid } from "drizzle-orm/pg-core";
import type { Action, ActionPreview, ActionStatus } from "@/lib/contract/action";
import { createdAt, id, moment } from "../columns";
import { conversations } from "./conversations";
import { users } from "./users";

export const actions = pgTable(
  "actions",
  {
    id: id(),
    position: bigserial({ mode: "number" }).notNull(),
    kind: text().notNull(),
    tool: text().notNull(),
    title: text().notNull(),
    status: text().$type<ActionStatus>().notNull(),
    /** The record outlives the accounts that it names, so it also keeps their addresses. */
    requesterId: uuid().references(() => users.id, { onDelete: "set null" }),
    requestedBy: text().notNull(),
    apiKeyId: uuid(),
    conversationId: uuid().references(() => conversations.id, { onDelete: "set null" }),
    inputHash: text().notNull(),
    /** `json`, not `jsonb`, which would reorder the keys that the digest covers. */
    args: json().notNull(),
    preview: json().$type<ActionPreview>().notNull(),
    digest: text().notNull(),
    approverIds: uuid().array().notNull().default(sql`'{}'`),
    overseerId: uuid(),
    decidedBy: text(),
    expiresAt: moment(),
    /** By the database's clock: when a queued action may start, or when a running one's lease ends. */
    dueAt: moment(),
    /** Raised at every start, so that a process that has lost its lease can write nothing. */
    attempt: integer().notNull().default(0),
    interruptions: integer().notNull().default(0),
    /** Set from just before a call that must not be repeated. */
    effect: json().$type<{ memo?: string }>(),
    state: json(),
    progress: json().$type<Action["progress"]>(),
    result: json().$type<Record<string, unknown>>(),
    artifactIds: uuid().array().notNull().default(sql`'{}'`),
    error: json().$type<Action["error"]>(),
    createdAt: createdAt(),
    updatedAt: createdAt(),
  },
  (table) => [
    index().on(table.requesterId, table.position),
    index().on(table.overseerId, table.position),
    index().using("gin", table.approverIds),
    index().on(table.conversationId),
    index().on(table.expiresAt).where(sql`${table.status} = 'awaiting_approval'`),
  ],
);
export type ActionRow = typeof actions.$inferSelect;
