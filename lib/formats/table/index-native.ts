import { hasFormat } from "@/lib/contract/format-of";
import { type Column, isDateType, isNumberType, type SheetLayout } from "@/lib/contract/table";
import { AppError } from "@/lib/errors";
import { type Database, isOutOfRoom, selectRows } from "../sql/database";
import { quoteName, quoteText } from "../sql/sql-text";
import type { TextFile } from "../text/text-chunks";
import { MAX_READ_COLUMNS, TOO_WIDE, tableLimits, tooLarge } from "./sheet-sink";
import { parquetOptions } from "./stored-cells";

function sourceOf(file: TextFile) {
  const path = quoteText(file.path);
  if (hasFormat(file, "parquet")) return `read_parquet(${path}, hive_partitioning = false)`;
  // Every line is looked at for its keys, and only ISO 8601 is a date, since `01-02-2024` can be read two ways.
  return `read_json(${path}, format = 'newline_delimited', compression = 'uncompressed', hive_partitioning = false,
    sample_size = -1, map_inference_threshold = -1, maximum_depth = 8, dateformat = 'iso', timestampformat = 'iso')`;
}

function toField(name: string, sqlType: string): Column {
  const column = { name, sqlType, ...(sqlType !== "VARCHAR" && { native: true as const }) };
  if (isNumberType(sqlType)) return { ...column, type: "number", decimalMark: "." };
  return isDateType(sqlType) ? { ...column, type: "date", dayFirst: false } : { ...column, type: "text" };
}

function storedColumns({ name, type, native }: Column, at: number): string[] {
  const value = `source.${quoteName(name)}`;
  const number = type === "date" ? `try(epoch_ms(${value}::TIMESTAMP))::DOUBLE` : `${value}::VARCHAR::DOUBLE`;
  return [
    `${value}::VARCHAR AS t${at}`,
    ...(native ? [`${value} AS n${at}`] : []),
    ...(type === "text" ? [] : [`CASE WHEN isfinite(${number}) THEN ${number} END AS v${at}`]),
  ];
}

/** Parquet and JSON Lines name and type their own columns, so nothing is guessed. The names become the first row. */
export async function indexNative(database: Database, file: TextFile, outputPath: string): Promise<SheetLayout> {
  try {
    const described = await selectRows<[string, string]>(database, `DESCRIBE FROM ${sourceOf(file)}`);
    if (described.length > tableLimits.columns) throw tooLarge("columns");
    const fields = described.slice(0, MAX_READ_COLUMNS).map(([name, type]) => toField(name, type));
    const [[count] = [0]] = await selectRows<[number]>(database, `SELECT count(*)::DOUBLE FROM ${sourceOf(file)}`);
    if (count > tableLimits.rows) throw tooLarge("rows");
    if (count * fields.length > tableLimits.cells) throw tooLarge("cells");
    const flags = "false AS blank, false AS hidden";
    await database.run(`COPY (
      SELECT 0 AS line, ${flags}, ${fields.map(({ name }, at) => `${quoteText(name)} AS t${at}`)} UNION ALL BY NAME
      SELECT (row_number() OVER ())::INTEGER AS line, * FROM (SELECT ${flags}, ${fields.flatMap(storedColumns)} FROM ${sourceOf(file)} AS source)
    ) TO ${quoteText(outputPath)} (${parquetOptions(fields.length)})`);
    const rows = count + 1;
    const found = { headerRow: 0, dataStart: 1, dataEnd: rows, totalRows: [], choices: [] };
    return {
      name: "",
      rows,
      columns: fields.length,
      fields,
      ...found,
      notes: described.length > fields.length ? [TOO_WIDE] : [],
    };
  } catch (cause) {
    if (cause instanceof AppError || isOutOfRoom(cause)) throw cause;
    const message = hasFormat(file, "parquet")
      ? "This is not a readable Parquet file: it is cut off, damaged, encrypted, or another format with the wrong extension."
      : "This is not readable as JSON Lines, which is UTF-8 with one JSON value on each line. Read it as text to find the line that is not.";
    throw new AppError("unreadable_file", message, { cause });
  }
}
