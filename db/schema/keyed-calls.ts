import { index, json, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { createdAt, moment } from "../columns";
import { actions } from "./actions";
import { userId } from "./users";

/** A tool call or a message that came with an `Idempotency-Key`. */
export const keyedCalls = pgTable(
  "keyed_calls",
  {
    userId: userId(),
    key: text().notNull(),
    inputHash: text().notNull(),
    /** Null while the call runs. */
    output: json().$type<Record<string, unknown>>(),
    /** The action that the call began. Its key is kept for as long as it is. */
    actionId: uuid().references(() => actions.id, { onDelete: "cascade" }),
    leaseExpiresAt: moment().notNull(),
    createdAt: createdAt(),
  },
  (table) => [
    primaryKey({ columns: [table.userId, table.key] }),
    index().on(table.createdAt),
    index().on(table.actionId),
  ],
);
