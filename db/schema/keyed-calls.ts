import { index, json, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { createdAt, moment } from "../columns";
import { userId } from "./users";

/** A tool call that came with an `Idempotency-Key`. */
export const keyedCalls = pgTable(
  "keyed_calls",
  {
    userId: userId(),
    key: text().notNull(),
    inputHash: text().notNull(),
    /** Null while the call runs. */
    output: json().$type<Record<string, unknown>>(),
    leaseExpiresAt: moment().notNull(),
    createdAt: createdAt(),
  },
  (table) => [primaryKey({ columns: [table.userId, table.key] }), index().on(table.createdAt)],
);
