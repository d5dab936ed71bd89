import { sql } from "drizzle-orm";
import { index, integer, jsonb, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import type { ConnectionRules } from "@/lib/contract/connection";
import { createdAt, id, moment } from "../columns";
import { actions } from "./actions";
import { projects } from "./projects";
import { userId, users } from "./users";

export const connections = pgTable(
  "connections",
  {
    id: id(),
    ownerId: userId(),
    service: text().notNull(),
    name: text().notNull(),
    encryptedSettings: text().notNull(),
    accountName: text(),
    /** Raised when the settings name another account, so that nothing approved for one goes out through the next. */
    accountVersion: integer().notNull().default(0),
    rules: jsonb().$type<ConnectionRules>().notNull(),
    approverIds: uuid().array().notNull(),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.ownerId)],
);
export type ConnectionRow = typeof connections.$inferSelect;

const connectionId = () =>
  uuid()
    .notNull()
    .references(() => connections.id, { onDelete: "cascade" });

export const connectionGrants = pgTable(
  "connection_grants",
  {
    id: id(),
    connectionId: connectionId(),
    userId: uuid().references(() => users.id, { onDelete: "cascade" }),
    projectId: uuid().references(() => projects.id, { onDelete: "cascade" }),
    /** Null grants all of the service's tools. */
    tools: text().array(),
  },
  (table) => [index().on(table.connectionId), index().on(table.userId), index().on(table.projectId)],
);

/** The ledger: what an action that delivers has beside its own row. It outlives the connection and the files. */
export const deliveries = pgTable(
  "deliveries",
  {
    actionId: uuid()
      .primaryKey()
      .references(() => actions.id, { onDelete: "cascade" }),
    connectionId: uuid().notNull(),
    connectionName: text().notNull(),
    service: text().notNull(),
    recipients: text().array().notNull(),
    artifactIds: uuid().array().notNull().default(sql`'{}'`),
    externalId: text(),
    /** The names of its files, and its texts. */
    searchText: text().notNull(),
  },
  (table) => [index().on(table.connectionId, table.externalId), index().using("gin", table.artifactIds)],
);
export type DeliveryRow = typeof deliveries.$inferSelect;

/** What is known of WhatsApp's 24-hour window for one number. */
export const whatsAppWindows = pgTable(
  "whatsapp_windows",
  { connectionId: connectionId(), phone: text().notNull(), lastWroteAt: moment(), refusedAt: moment() },
  (table) => [primaryKey({ columns: [table.connectionId, table.phone] })],
);
