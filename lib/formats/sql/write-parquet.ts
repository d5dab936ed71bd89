import { BIGINT, BOOLEAN, DOUBLE, DuckDBDataChunk, type DuckDBValue, VARCHAR } from "@duckdb/node-api";
import { withDatabase } from "./database";
import { distinctNames, quoteName, quoteText } from "./sql-text";

/** The most rows that DuckDB takes at once. */
const CHUNK_ROWS = 2048;
const TYPES = { VARCHAR, DOUBLE, BIGINT, BOOLEAN };

type Value = string | number | bigint | boolean | null | undefined;

/** `values` may be a typed array. `null`, `undefined` and `NaN` become NULL. */
export type TypedColumn = { name: string; type: keyof typeof TYPES; values: ArrayLike<Value> };

function toDuckDb(value: Value, type: TypedColumn["type"]): DuckDBValue {
  if (value === null || value === undefined || Number.isNaN(value)) return null;
  if (type === "VARCHAR") return String(value).toWellFormed();
  if (type === "BIGINT") return BigInt(value);
  return type === "DOUBLE" ? Number(value) : Boolean(value);
}

/** Writes columns of one length as a Parquet file, which `query_data` reads. Call it inside a worker task. */
export function writeParquet(outputPath: string, columns: TypedColumn[]): Promise<void> {
  return withDatabase({ spillFolder: `${outputPath}.spill` }, async (database) => {
    const names = distinctNames(columns.map(({ name }) => name));
    await database.run(`CREATE TABLE data (${names.map((name, at) => `${quoteName(name)} ${columns[at]?.type}`)})`);
    const appender = await database.createAppender("data");
    const rowCount = columns[0]?.values.length ?? 0;
    const chunk = DuckDBDataChunk.create(columns.map(({ type }) => TYPES[type]));
    for (let start = 0; start < rowCount; start += CHUNK_ROWS) {
      const length = Math.min(CHUNK_ROWS, rowCount - start);
      chunk.reset();
      chunk.setColumns(
        columns.map(({ type, values }) => Array.from({ length }, (_, row) => toDuckDb(values[start + row], type))),
      );
      appender.appendDataChunk(chunk);
    }
    appender.closeSync();
    await database.run(`COPY data TO ${quoteText(outputPath)} (FORMAT parquet)`);
  });
}
