import { sql } from "drizzle-orm";
import { boolean, integer, json, pgTable, primaryKey, text, uniqueIndex, uuid } from "drizzle-orm/pg-core";
import type { AgentCardSummary, Health, TaskThread } from "@/lib/contract/agent";
import { createdAt, id, moment } from "../columns";
import { conversations } from "./conversations";
import { apiKeys, userId } from "./users";

export const agents = pgTable(
  "agents",
  {
    id: id(),
    name: text().notNull(),
    url: text().notNull(),
    encryptedToken: text(),
    allowedUriPrefixes: text().array().notNull().default(sql`'{}'`),
    timeoutSeconds: integer().notNull().default(600),
    enabled: boolean().notNull().default(true),
    /** The last one that it gave. */
    card: json().$type<AgentCardSummary>(),
    health: json().$type<Health>().notNull(),
    createdAt: createdAt(),
  },
  (table) => [uniqueIndex("agents_name").on(sql`lower(${table.name})`)],
);
export type AgentRow = typeof agents.$inferSelect;

const agentId = () =>
  uuid()
    .notNull()
    .references(() => agents.id, { onDelete: "cascade" });
const conversationId = () => uuid().references(() => conversations.id, { onDelete: "cascade" });

/** Where a conversation left off with an agent. */
export const agentThreads = pgTable(
  "agent_threads",
  { conversationId: conversationId().notNull(), agentId: agentId(), thread: json().$type<TaskThread>().notNull() },
  (table) => [primaryKey({ columns: [table.conversationId, table.agentId] })],
);

/** A running task. Its credential is good while the row exists and its lease holds. */
export const agentTasks = pgTable("agent_tasks", {
  id: id(),
  tokenHash: text().notNull().unique(),
  agentId: agentId(),
  userId: userId(),
  apiKeyId: uuid().references(() => apiKeys.id, { onDelete: "cascade" }),
  conversationId: conversationId(),
  inputIds: uuid().array().notNull(),
  resultIds: uuid().array().notNull().default(sql`'{}'`),
  leaseExpiresAt: moment().notNull(),
});
export type AgentTaskRow = typeof agentTasks.$inferSelect;
