import { sql } from "drizzle-orm";
import type { PgDatabase } from "drizzle-orm/pg-core";
import { drizzle, type PostgresJsQueryResultHKT } from "drizzle-orm/postgres-js";
import postgres from "postgres";

/** The pool, or a transaction on it. */
export type Database = PgDatabase<PostgresJsQueryResultHKT>;

export function connectDatabase(url: string, { maxConnections = 12 } = {}) {
  const client = postgres(url, { max: maxConnections, connect_timeout: 15, onnotice: () => {} });
  return { client, db: drizzle(client, { casing: "snake_case" }) };
}

/** Leases go by the database's clock, the only one that all processes share. */
export const secondsFromNow = (seconds: number) => sql`now() + make_interval(secs => ${seconds})`;

/** A LIKE pattern that finds `text` literally. */
export const containing = (text: string) => `%${text.replace(/[\\%_]/g, "\\$&")}%`;

/** PostgreSQL's SQLSTATE, or the driver's code for a lost connection. */
export function databaseErrorCode(error: unknown): string | undefined {
  const { code, cause } = (error ?? {}) as { code?: string; cause?: { code?: string } };
  return cause?.code ?? code;
}

export const isUniqueViolation = (error: unknown) => databaseErrorCode(error) === "23505";

/** The row of a statement that always gives one. */
export function only<Row>([row]: Row[]): Row {
  if (row === undefined) throw new Error("The statement returned no row");
  return row;
}
