import { bigint, timestamp, uuid } from "drizzle-orm/pg-core";

export const id = () => uuid().primaryKey().defaultRandom();
/** Milliseconds, like a Date, so that a value read back compares equal in a cursor. */
export const moment = () => timestamp({ withTimezone: true, precision: 3 });
export const createdAt = () => moment().notNull().defaultNow();
export const bytes = () => bigint({ mode: "number" });
