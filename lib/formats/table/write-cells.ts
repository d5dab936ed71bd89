import { DOUBLE, DuckDBScalarFunction, INTEGER, VARCHAR } from "@duckdb/node-api";
import type { Column, SheetCell, SheetLayout } from "@/lib/contract/table";
import type { Database } from "../sql/database";
import { quoteText } from "../sql/sql-text";
import { amountOf, numericValue } from "./cells";
import { PLAIN_NUMBER } from "./parse-number";
import { decodeCell } from "./stored-cells";

const PLAIN_WITH_COMMA = String.raw`^-?\d+(,\d+)?$`;
const ISO_DATE = String.raw`^\d{4}-\d\d-\d\d([T ]([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d{1,3})?Z?)?)?$`;
/** A row group is held in memory while it is written. */
const CELLS_IN_GROUP = 2_000_000;

/** The spellings that DuckDB reads as we do, and far faster: a pattern, and the number for a text that fits it. */
function shortcutFor(field: Column, text: string): [string, string] | undefined {
  if (field.type === "text") return undefined;
  if (field.type === "date") return [ISO_DATE, `epoch_ms(try_cast(${text} AS TIMESTAMP))`];
  if (field.decimalMark === ",") return [PLAIN_WITH_COMMA, `replace(${text}, ',', '.')::DOUBLE`];
  return [PLAIN_NUMBER.source, `nullif(nullif(try_cast(${text} AS DOUBLE), 'inf'), '-inf')`];
}

function amountIn(cell: SheetCell, field: Column) {
  if (field.type !== "text" || !field.amounts) return { value: numericValue(cell, field) };
  const { value, unit = "" } = amountOf(cell, field.amounts.decimalMark) ?? {};
  return field.amounts.units.includes(unit) ? { value, unit } : {};
}

let functionCount = 0;

/** Lets SQL call our own reading of a cell, so that there is only one. Gives the function's name. */
function registerReader(database: Database, fields: Column[], part: "value" | "unit"): string {
  const name = `read_${part}_${functionCount++}`;
  const reader = DuckDBScalarFunction.create({
    name,
    parameterTypes: [INTEGER, VARCHAR, VARCHAR],
    returnType: part === "value" ? DOUBLE : VARCHAR,
    mainFunction(_info, input, output) {
      const [columns = [], texts = [], exacts = []] = input.getColumns() as (string | null)[][];
      for (const [row, at] of columns.entries()) {
        const field = fields[Number(at)];
        const amount = field && amountIn(decodeCell(texts[row] ?? null, exacts[row]), field);
        output.setItem(row, amount?.[part] ?? null);
      }
      output.flush();
    },
  });
  database.registerScalarFunction(reader);
  return name;
}

/** Writes the loaded `cells` with their numbers, as the sheet's index. */
export async function writeCells(database: Database, { fields, hasValues, columns }: SheetLayout, outputPath: string) {
  const readValue = registerReader(database, fields, "value");
  const readUnit = registerReader(database, fields, "unit");
  const numbers = fields.flatMap((field, at) => {
    const text = `t${at}`;
    const cell = `${at}, ${text}, ${hasValues ? `coalesce(x${at}, '')` : "''"}`;
    if (field.type === "text")
      return field.amounts ? [`${readValue}(${cell}) AS v${at}`, `${readUnit}(${cell}) AS u${at}`] : [];
    const [pattern, number] = (!hasValues && shortcutFor(field, text)) || [];
    const shortcut = pattern ? `WHEN regexp_matches(${text}, ${quoteText(pattern)}) THEN ${number}` : "";
    return `CASE ${shortcut} WHEN ${text} ${hasValues ? "IS NOT NULL" : "<> ''"} THEN ${readValue}(${cell}) END AS v${at}`;
  });
  const groupRows = Math.max(2048, Math.min(122_880, Math.floor(CELLS_IN_GROUP / (columns || 1))));
  const options = `FORMAT parquet, ROW_GROUP_SIZE ${groupRows}, WRITE_BLOOM_FILTER false, DICTIONARY_SIZE_LIMIT ${groupRows >> 4}`;
  await database.run(`COPY (SELECT ${["*", ...numbers]} FROM cells) TO ${quoteText(outputPath)} (${options})`);
}
