import { type DuckDBConnection, DuckDBInstance } from "@duckdb/node-api";

export type Database = DuckDBConnection;

/** Half of a worker's memory, since DuckDB does not count all that it holds. */
const MEMORY_LIMIT = "2GiB";
const SPILL_LIMIT = "8GiB";

export const quoteName = (name: string) => `"${name.replaceAll('"', '""')}"`;
export const quoteText = (text: string) => `'${text.replaceAll("'", "''")}'`;

/**
 * Runs `use` on an empty DuckDB in memory, which loads no extension. What does not fit in memory goes to
 * `spillFolder`; without one, the statement fails.
 */
export async function withDatabase<Result>(
  { spillFolder = "" }: { spillFolder?: string },
  use: (database: Database) => Promise<Result>,
): Promise<Result> {
  const instance = await DuckDBInstance.create(":memory:", {
    autoinstall_known_extensions: "false",
    autoload_known_extensions: "false",
    memory_limit: MEMORY_LIMIT,
    temp_directory: spillFolder,
    max_temp_directory_size: SPILL_LIMIT,
  });
  const database = await instance.connect();
  try {
    return await use(database);
  } finally {
    database.closeSync();
    instance.closeSync();
  }
}
