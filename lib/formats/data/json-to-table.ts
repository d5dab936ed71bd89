import type { Cell, Column } from "@/lib/contract/table";
import { AppError } from "@/lib/errors";
import { formatDate, parseDate } from "../table/parse-date";
import type { Table } from "../table/read-table";

const MAX_CELLS = 5_000_000;
const MAX_FLATTENED_DEPTH = 3;
const ISO_DATE = /^\d{4}-\d\d-\d\d([T ]|$)/;

type JsonObject = Record<string, unknown>;

const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

function toCell(value: unknown): Cell {
  if (value === undefined || value === null || value === "") return null;
  return typeof value === "object" ? JSON.stringify(value) : (value as Cell);
}

/** `{ a: { b: 1 } }` has the column `a.b`. */
function flatten(record: JsonObject, prefix = "", depth = 1): [string, unknown][] {
  return Object.entries(record).flatMap(([key, value]) =>
    isObject(value) && depth < MAX_FLATTENED_DEPTH
      ? flatten(value, `${prefix}${key}.`, depth + 1)
      : [[prefix + key, value]],
  );
}

function checkSize(rows: number, columns: number) {
  if (rows * columns <= MAX_CELLS) return;
  throw new AppError("limit_exceeded", `This data has more than the limit of ${MAX_CELLS.toLocaleString("en")} cells.`);
}

/** The header, then the rows. */
function listToGrid(list: unknown[]): unknown[][] {
  if (list.every(Array.isArray)) {
    const hasHeader = list[0]?.some((cell) => typeof cell !== "number");
    return hasHeader ? list : [[], ...list];
  }
  const records = list.map((item) => new Map(isObject(item) ? flatten(item) : [["value", item]]));
  const names = [...new Set(records.flatMap((record) => [...record.keys()]))];
  checkSize(records.length, names.length);
  return [names, ...records.map((record) => names.map((name) => record.get(name)))];
}

const holdsRows = (list: unknown[]) => list.some((item) => typeof item === "object" && item !== null);

function objectToGrid(object: JsonObject, key?: string): unknown[][] {
  const lists = flatten(object).filter((entry): entry is [string, unknown[]] => Array.isArray(entry[1]));
  const tables = lists.filter(([, list]) => holdsRows(list));
  if (key !== undefined || tables.length > 1) {
    const chosen = lists.find(([name]) => name.toLowerCase() === key?.toLowerCase());
    if (chosen) return listToGrid(chosen[1]);
    const names = lists
      .map(([name]) => `"${name}"`)
      .slice(0, 30)
      .join(", ");
    throw new AppError("invalid_request", `Set "sheet" to one of the lists in this JSON: ${names || "it has none"}.`);
  }
  if (tables[0]) {
    const rows = tables[0][1];
    const hasColumnNames = Array.isArray(object.columns) && rows.every(Array.isArray);
    return listToGrid(hasColumnNames ? [object.columns, ...rows] : rows);
  }
  if (lists.length === 0) return [["name", "value"], ...flatten(object)];
  const length = lists.reduce((longest, [, list]) => Math.max(longest, list.length), 0);
  checkSize(length, lists.length);
  return [lists.map(([name]) => name), ...Array.from({ length }, (_, row) => lists.map(([, list]) => list[row]))];
}

const readIsoDate = (cell: Cell | undefined) =>
  typeof cell === "string" && ISO_DATE.test(cell) ? parseDate(cell, false) : undefined;

/** JSON says what is a number, so text stays text, unless it is an ISO 8601 date. Rewrites those in one spelling. */
function typeColumn(name: string, index: number, rows: Cell[][]): Column {
  const filled = rows.filter((row) => row[index] !== null);
  const isMostly = (accepts: (cell: Cell | undefined) => boolean) =>
    filled.filter((row) => accepts(row[index])).length * 2 > filled.length;
  if (isMostly((cell) => typeof cell === "number")) return { name, type: "number", decimalMark: "." };
  if (!isMostly((cell) => readIsoDate(cell) !== undefined)) return { name, type: "text" };
  for (const row of filled) {
    const time = readIsoDate(row[index]);
    if (time !== undefined) row[index] = formatDate(time);
  }
  return { name, type: "date", dayFirst: false };
}

/** Reads a list of records, a list of rows under a header, an object of columns, or an object that holds such a list under `key`. */
export function jsonToTable(json: unknown, name: string, key?: string): Table {
  const [header = [], ...body] = isObject(json) ? objectToGrid(json, key) : listToGrid([json].flat());
  const width = body.reduce((widest, row) => Math.max(widest, row.length), header.length);
  checkSize(body.length, width);
  const rows = body.map((row) => Array.from({ length: width }, (_, index) => toCell(row[index])));
  const columns = Array.from({ length: width }, (_, index) =>
    typeColumn(String(toCell(header[index]) ?? `Column ${index + 1}`), index, rows),
  );
  return { name, columns, rows, notes: [] };
}
