import { sql } from "drizzle-orm";
import { boolean, integer, json, pgTable, primaryKey, text, uniqueIndex, uuid } from "drizzle-orm/pg-core";
import type { AgentCardSummary, Health, TaskCheckpoint, TaskNotice, TaskThread } from "@/lib/contract/agent";
import { createdAt, id, moment } from "../columns";
import { conversations, messages } from "./conversations";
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

/** A running task. One process follows it under the lease; when that lapses, another takes it over. */
export const agentTasks = pgTable("agent_tasks", {
  id: id(),
  tokenHash: text().notNull().unique(),
  agentId: agentId(),
  userId: userId(),
  apiKeyId: uuid().references(() => apiKeys.id, { onDelete: "cascade" }),
  conversationId: conversationId(),
  /** The reply that waits for it, and the call in that reply. */
  messageId: uuid().references(() => messages.id, { onDelete: "set null" }),
  toolCallId: text(),
  inputIds: uuid().array().notNull(),
  resultIds: uuid().array().notNull().default(sql`'{}'`),
  /** Null until the agent has named the task. Only then can it be taken over. */
  checkpoint: json().$type<TaskCheckpoint>(),
  /** New with each process that takes the lease. */
  holderId: uuid().notNull().defaultRandom(),
  leaseExpiresAt: moment().notNull(),
  createdAt: createdAt(),
});
export type AgentTaskRow = typeof agentTasks.$inferSelect;

/** The last task that ended in a conversation, until the person who asked for it has been told. */
export const agentTaskNotices = pgTable(
  "agent_task_notices",
  {
    id: uuid().notNull().defaultRandom(),
    userId: userId(),
    conversationId: conversationId().notNull(),
    agentName: text().notNull(),
    outcome: text().$type<TaskNotice["outcome"]>().notNull(),
    createdAt: createdAt(),
  },
  (table) => [primaryKey({ columns: [table.userId, table.conversationId] })],
);
