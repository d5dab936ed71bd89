import { BIGINT, BOOLEAN, DOUBLE, DuckDBDataChunk, type DuckDBValue, VARCHAR } from "@duckdb/node-api";
import { quoteName, quoteText, withDatabase } from "./database";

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

/** SQL's names ignore letter case, so a second `x` or `X` becomes `X_2`. */
export function distinctNames(names: string[]): string[] {
  const taken = new Set<string>();
  return names.map((given) => {
    const wanted = given.replaceAll("\0", "").toWellFormed() || "unnamed";
    let name = wanted;
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${wanted}_${copy}`;
    taken.add(name.toLowerCase());
    return name;
  });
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
