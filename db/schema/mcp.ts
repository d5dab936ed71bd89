import { sql } from "drizzle-orm";
import { boolean, json, jsonb, pgTable, text, uniqueIndex, uuid } from "drizzle-orm/pg-core";
import type { Health } from "@/lib/contract/agent";
import type { AdminMcpServer, McpToolSwitches } from "@/lib/contract/mcp";
import { createdAt, id } from "../columns";
import { conversations } from "./conversations";
import { apiKeys } from "./users";

export type McpTool = { name: string; title?: string; description: string; inputSchema: Record<string, unknown> };

/** A server from the configuration file has a row too, for its switches. Its command is never stored. */
export const mcpServers = pgTable(
  "mcp_servers",
  {
    id: id(),
    name: text().notNull(),
    source: text().$type<AdminMcpServer["source"]>().notNull(),
    url: text(),
    encryptedHeaders: text(),
    headerNames: text().array().notNull().default(sql`'{}'`),
    /** Null follows Mcp__PersistImageResults. */
    persistResults: boolean(),
    /** As it last listed them. */
    tools: json().$type<McpTool[]>().notNull().default([]),
    switches: jsonb().$type<Record<string, Partial<McpToolSwitches>>>().notNull().default({}),
    health: json().$type<Health>().notNull(),
    createdAt: createdAt(),
  },
  (table) => [uniqueIndex("mcp_servers_name").on(sql`lower(${table.name})`)],
);
export type McpServerRow = typeof mcpServers.$inferSelect;

/** The agent session into which an API key's calls to our own MCP server go. */
export const mcpSessions = pgTable("mcp_sessions", {
  apiKeyId: uuid()
    .primaryKey()
    .references(() => apiKeys.id, { onDelete: "cascade" }),
  conversationId: uuid()
    .notNull()
    .references(() => conversations.id, { onDelete: "cascade" }),
});
