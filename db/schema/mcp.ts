import { sql } from "drizzle-orm";
import { boolean, json, jsonb, pgTable, primaryKey, text, uniqueIndex, uuid } from "drizzle-orm/pg-core";
import type { Health } from "@/lib/contract/agent";
import type { AdminMcpServer, McpToolSwitches } from "@/lib/contract/mcp";
import { createdAt, id, moment } from "../columns";
import { conversations } from "./conversations";
import { apiKeys, userId } from "./users";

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
    /** Each person signs in to it with OAuth. */
    needsSignIn: boolean().notNull().default(false),
    /** The OAuth client that an admin has entered. Without one, each sign-in registers its own. */
    encryptedOauth: text(),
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

/** One person's OAuth sign-in to a server, and the attempt at one that they have begun. */
export const mcpSignIns = pgTable(
  "mcp_sign_ins",
  {
    serverId: uuid()
      .notNull()
      .references(() => mcpServers.id, { onDelete: "cascade" }),
    userId: userId(),
    /** The tokens go to no other address, if the server's is changed. */
    url: text().notNull(),
    /** Null until the sign-in is finished, and once the server no longer honours it. */
    encryptedGrant: text(),
    signedInAt: moment(),
    /** Held while the tokens are renewed, since a refresh token may be good only once. */
    leaseExpiresAt: moment(),
    /** A server may show each person other tools. */
    tools: json().$type<McpTool[]>().notNull().default([]),
    health: json().$type<Health>(),
    stateHash: text().unique(),
    encryptedAttempt: text(),
  },
  (table) => [primaryKey({ columns: [table.userId, table.serverId] })],
);
export type McpSignInRow = typeof mcpSignIns.$inferSelect;

/** The agent session into which an API key's calls to our own MCP server go. */
export const mcpSessions = pgTable("mcp_sessions", {
  apiKeyId: uuid()
    .primaryKey()
    .references(() => apiKeys.id, { onDelete: "cascade" }),
  conversationId: uuid()
    .notNull()
    .references(() => conversations.id, { onDelete: "cascade" }),
});
