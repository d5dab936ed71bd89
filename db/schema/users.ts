import { index, integer, pgTable, text, uuid } from "drizzle-orm/pg-core";
import type { Role, Scope } from "@/lib/contract/account";
import { bytes, createdAt, id, moment } from "../columns";

export const users = pgTable("users", {
  id: id(),
  email: text().notNull().unique(),
  passwordHash: text(),
  oidcSubject: text().unique(),
  role: text().$type<Role>().notNull().default("user"),
  /** These three are told to the model. Without a time zone, the browser's is used. */
  name: text(),
  instructions: text(),
  timeZone: text(),
  /** Null follows the default. */
  assetRetentionDays: integer(),
  quotaBytes: bytes(),
  dailyReplyLimit: integer(),
  dailyImageLimit: integer(),
  disabledAt: moment(),
  createdAt: createdAt(),
});
export type User = typeof users.$inferSelect;

/** A row that goes when its user does. */
export const userId = () =>
  uuid()
    .notNull()
    .references(() => users.id, { onDelete: "cascade" });

export const apiKeys = pgTable(
  "api_keys",
  {
    id: id(),
    userId: userId(),
    name: text().notNull(),
    prefix: text().notNull(),
    keyHash: text().notNull().unique(),
    scopes: text().array().$type<Scope[]>().notNull(),
    lastUsedAt: moment(),
    revokedAt: moment(),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.userId)],
);

/** A sign-in in one browser. Its cookie holds the id, and is worth nothing once the row is gone. */
export const sessions = pgTable(
  "sessions",
  {
    id: id(),
    userId: userId(),
    userAgent: text().notNull(),
    address: text().notNull(),
    lastUsedAt: createdAt(),
    expiresAt: moment().notNull(),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.userId)],
);

export const invitations = pgTable("invitations", {
  id: id(),
  email: text().notNull().unique(),
  role: text().$type<Role>().notNull(),
  tokenHash: text().notNull().unique(),
  expiresAt: moment().notNull(),
  createdAt: createdAt(),
});
