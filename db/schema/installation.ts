import { boolean, date, index, integer, jsonb, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { bytes, createdAt, id, moment } from "../columns";

/** One row. Its id begins every storage key, so that a wrong database never claims a bucket's bytes. */
export const installation = pgTable("installation", {
  id: id(),
  singleton: boolean().notNull().default(true).unique(),
  setupTokenHash: text(),
  defaultRetentionDays: integer(),
  maxRetentionDays: integer(),
  allowPinning: boolean().notNull().default(true),
});

export const rateLimits = pgTable("rate_limits", {
  key: text().primaryKey(),
  count: integer().notNull(),
  resetsAt: moment().notNull(),
});

/** It has no foreign keys, because it outlives what it names. */
export const auditEvents = pgTable(
  "audit_events",
  {
    id: id(),
    actorId: uuid(),
    actorEmail: text(),
    action: text().notNull(),
    target: text(),
    details: jsonb().$type<Record<string, unknown>>().notNull().default({}),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.createdAt, table.id)],
);

export const purgeRuns = pgTable("purge_runs", {
  id: id(),
  trigger: text().$type<"schedule" | "admin">().notNull(),
  counts: jsonb().$type<Record<string, number>>().notNull(),
  error: text(),
  createdAt: createdAt(),
  finishedAt: moment().notNull(),
});

export const storageSamples = pgTable("storage_samples", {
  day: date().primaryKey(),
  storedBytes: bytes().notNull(),
});
