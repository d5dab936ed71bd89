import { type DuckDBConnection, DuckDBInstance } from "@duckdb/node-api";
import { AppError } from "@/lib/errors";

export type Database = DuckDBConnection;

/** Half of a worker's memory, since DuckDB does not count all that it holds. */
const MEMORY_LIMIT = "2GiB";
const SPILL_LIMIT = "8GiB";

export const isOutOfRoom = (error: unknown) => error instanceof Error && /^Out of Memory Error/.test(error.message);

/** `Row` is the caller's word for what the statement selects. Cast counts to INTEGER, or they come as bigints. */
export async function selectRows<Row extends unknown[]>(database: Database, sql: string): Promise<Row[]> {
  return (await (await database.run(sql)).getRows()) as Row[];
}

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
    // Each sheet of a workbook is written under one name in turn.
    enable_external_file_cache: "false",
    memory_limit: MEMORY_LIMIT,
    temp_directory: spillFolder,
    max_temp_directory_size: SPILL_LIMIT,
  });
  const database = await instance.connect();
  try {
    await database.run("SET TimeZone = 'UTC'");
    return await use(database);
  } catch (cause) {
    if (!isOutOfRoom(cause)) throw cause;
    const message = `This needs more than the limit of ${MEMORY_LIMIT} of memory and ${SPILL_LIMIT} of scratch space.`;
    throw new AppError("limit_exceeded", message, { cause });
  } finally {
    database.closeSync();
    instance.closeSync();
  }
}
