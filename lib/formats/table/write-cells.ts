import { DOUBLE, DuckDBScalarFunction, INTEGER, VARCHAR } from "@duckdb/node-api";
import type { Column, SheetCell, SheetLayout } from "@/lib/contract/table";
import type { Database } from "../sql/database";
import { quoteText } from "../sql/sql-text";
import { amountOf, numericValue } from "./cells";
import { decodeCell, parquetOptions, upTo } from "./stored-cells";

const ISO_TIME = String.raw`^\d{4}-\d\d-\d\d[T ]([01]\d|2[0-3]):[0-5]\d(:[0-5]\d(\.\d{1,3})?Z?)?$`;

/** DuckDB's own, far faster reading of a text, and the condition under which that is ours too. */
function shortcutFor(field: Column, text: string): { cast: string; holds: string } | undefined {
  if (field.type === "text") return undefined;
  if (field.type === "date") {
    const holds = `${text} LIKE '____-__-__' OR regexp_matches(${text}, ${quoteText(ISO_TIME)})`;
    return { cast: `epoch_ms(try_cast(${text} AS TIMESTAMP))::DOUBLE`, holds };
  }
  if (field.decimalMark === ".")
    return { cast: `try_cast(${text} AS DOUBLE)`, holds: `NOT contains(${text}, '_') AND NOT contains(${text}, '+-')` };
  return {
    cast: `try_cast(replace(${text}, ',', '.') AS DOUBLE)`,
    holds: `regexp_matches(${text}, '^-?[0-9]+(,[0-9]+)?$')`,
  };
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
  const shortcuts = fields.map((field, at) => (hasValues ? undefined : shortcutFor(field, `t${at}`)));
  const casts = shortcuts.flatMap((shortcut, at) => (shortcut ? `${shortcut.cast} AS p${at}` : []));
  const numbers = fields.flatMap((field, at) => {
    const text = `t${at}`;
    const cell = `${at}, ${text}, ${hasValues ? `coalesce(x${at}, '')` : "''"}`;
    if (field.type === "text")
      return field.amounts ? [`${readValue}(${cell}) AS v${at}`, `${readUnit}(${cell}) AS u${at}`] : [];
    const shortcut = shortcuts[at] ? `WHEN isfinite(p${at}) AND (${shortcuts[at].holds}) THEN p${at}` : "";
    return `CASE ${shortcut} WHEN ${text} ${hasValues ? "IS NOT NULL" : "<> ''"} THEN ${readValue}(${cell}) END AS v${at}`;
  });
  const kept = [
    "line",
    "hidden",
    "blank",
    ...upTo(columns).flatMap((at) => (hasValues ? [`t${at}`, `x${at}`] : `t${at}`)),
  ];
  const select = `SELECT ${[...kept, ...numbers]} FROM (SELECT ${["*", ...casts]} FROM cells)`;
  await database.run(`COPY (${select}) TO ${quoteText(outputPath)} (${parquetOptions(columns)})`);
}
