import { type Cell, type Column, isDateType, isNumberType, type QueryResult } from "@/lib/contract/table";
import { shortenCell } from "../table/cells";
import { checkTableSize, type Table } from "../table/read-table";
import { type Database, selectRows } from "./database";
import { type Outcome, type Query, runQuery } from "./run-query";

const MAX_CELL_CHARACTERS = 2000;
const MAX_PAGE_COLUMNS = 200;
/** A double holds every decimal number of this many digits. */
const EXACT_DIGITS = 15;

/** By position, since names come from the query. */
function asScalar(type: string, at: number): string {
  const value = `#${at + 1}`;
  if (type === "DOUBLE" || type === "BOOLEAN") return value;
  if (isDateType(type)) return `regexp_replace(replace(${value}::TIMESTAMP::VARCHAR, ' ', 'T'), 'T00:00:00$', '')`;
  return /^(STRUCT|MAP)|\]$/.test(type) ? `to_json(${value})::VARCHAR` : `${value}::VARCHAR`;
}

function toCell(value: Cell, isNumber: boolean): Cell {
  if (!isNumber || value === null) return value;
  const number = Number(value);
  if (!Number.isFinite(number)) return String(value);
  if (typeof value !== "string") return number;
  const digits = value.replace(/e.*|\D/g, "").replace(/^0+/, "");
  const isExact = value.includes(".") ? digits.replace(/0+$/, "").length <= EXACT_DIGITS : Number.isSafeInteger(number);
  return isExact || value.includes("e") ? number : value;
}

async function readRows(database: Database, columns: Outcome["columns"], limit: number): Promise<Cell[][]> {
  const sql = `SELECT ${columns.map(({ type }, at) => asScalar(type, at))} FROM output.result LIMIT ${limit}`;
  const areNumbers = columns.map(({ type }) => isNumberType(type));
  return (await selectRows<Cell[]>(database, sql)).map((row) =>
    row.map((value, at) => toCell(value, areNumbers[at] ?? false)),
  );
}

export type PageSize = { rows: number; characters: number };

export async function readFirstPage(database: Database, outcome: Outcome, size: PageSize): Promise<QueryResult> {
  const columns = outcome.columns.slice(0, MAX_PAGE_COLUMNS);
  const cellCharacters = Math.min(MAX_CELL_CHARACTERS, Math.floor(size.characters / columns.length));
  const rows: Cell[][] = [];
  let characters = 0;
  let isCut = false;
  for (const whole of await readRows(database, columns, size.rows)) {
    if (characters >= size.characters) break;
    const row = whole.map((cell) => shortenCell(cell, cellCharacters));
    isCut ||= row.some((cell, at) => cell !== whole[at]);
    characters += JSON.stringify(row).length;
    rows.push(row);
  }
  const notes = [
    ...outcome.notes,
    ...(columns.length < outcome.columns.length
      ? [`Only the first ${columns.length} of ${outcome.columns.length} columns are shown.`]
      : []),
    ...(isCut ? ["Long texts are cut short here, and end in …."] : []),
  ];
  // The rows come last, because a result is cut from its end for a model with a small context.
  return { columns, rowCount: outcome.rowCount, notes, rows };
}

function toColumn({ name, type }: Outcome["columns"][number]): Column {
  if (isNumberType(type)) return { name, type: "number", decimalMark: "." };
  return isDateType(type) ? { name, type: "date", dayFirst: false } : { name, type: "text" };
}

export async function readWhole(
  database: Database,
  { columns, rowCount, notes }: Outcome,
  { sources }: Query,
): Promise<Table> {
  checkTableSize(rowCount, columns.length);
  const rows = await readRows(database, columns, rowCount);
  return { name: "", columns: columns.map(toColumn), rows, notes, isLossy: isLossy(sources) || undefined };
}

export const isLossy = (sources: Query["sources"]) => sources.some((source) => source.isLossy || source.sheet?.isLossy);

/** All the rows of a query, in memory. */
export const queryToTable = (query: Query) =>
  runQuery(query, (database, outcome) => readWhole(database, outcome, query));
