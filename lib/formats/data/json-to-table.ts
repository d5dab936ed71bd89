import type { Cell, Column } from "@/lib/contract/table";
import { AppError } from "@/lib/errors";
import { formatDate, parseDate } from "../table/parse-date";
import type { Table } from "../table/read-table";

const MAX_CELLS = 5_000_000;
const MAX_FLATTENED_DEPTH = 3;
const MAX_PLAIN_LISTS = 20;
const ISO_DATE = /^\d{4}-\d\d-\d\d([T ]|$)/;

type JsonObject = Record<string, unknown>;

class Formula {
  readonly text: string;
  constructor(text: string) {
    this.text = text;
  }
}

const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value) && !(value instanceof Formula);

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

/** Its lists of rows by key or, when it has none, the object as a whole. Then its lists of plain values. */
function objectToGrids(object: JsonObject): [key: string, grid: unknown[][]][] {
  const lists = flatten(object).filter((entry): entry is [string, unknown[]] => Array.isArray(entry[1]));
  const tables = lists.filter(([, list]) => holdsRows(list));
  const others = lists.filter(([, list]) => !holdsRows(list)).slice(0, MAX_PLAIN_LISTS);
  const withNames = (rows: unknown[]) =>
    tables.length === 1 && Array.isArray(object.columns) && rows.every(Array.isArray)
      ? [object.columns, ...rows]
      : rows;
  const byKey = [...tables, ...others].map(([key, list]): [string, unknown[][]] => [
    key,
    listToGrid(holdsRows(list) ? withNames(list) : list),
  ]);
  if (tables.length > 0) return byKey;
  if (lists.length === 0) return [["", [["name", "value"], ...flatten(object)]]];
  const length = lists.reduce((longest, [, list]) => Math.max(longest, list.length), 0);
  checkSize(length, lists.length);
  const rows = Array.from({ length }, (_, row) => lists.map(([, list]) => list[row]));
  return [["", [lists.map(([name]) => name), ...rows]], ...byKey];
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

function gridToTable([header = [], ...body]: unknown[][], name: string): Table {
  const width = body.reduce((widest, row) => Math.max(widest, row.length), header.length);
  checkSize(body.length, width);
  const formulas: Table["formulas"] = [];
  const rows = body.map((cells, row) =>
    Array.from({ length: width }, (_, column) => {
      const cell = cells[column];
      if (!(cell instanceof Formula)) return toCell(cell);
      formulas.push({ row, column, formula: cell.text });
      return null;
    }),
  );
  if (header.some((cell) => cell instanceof Formula)) {
    throw new AppError("invalid_request", "The first row is the header, and cannot hold a formula.");
  }
  const columns = Array.from({ length: width }, (_, index) =>
    typeColumn(String(toCell(header[index]) ?? `Column ${index + 1}`), index, rows),
  );
  return { name, columns, rows, formulas, notes: [] };
}

/** Reads a list of records, a list of rows under a header, an object of columns, or an object that holds such lists. */
export function jsonToTables(json: unknown): Table[] {
  if (!isObject(json)) return [gridToTable(listToGrid([json].flat()), "")];
  return objectToGrids(json).map(([key, grid]) => gridToTable(grid, key));
}

/** A tool's inline rows. Only here is `{ formula }` a formula: in a file it is data. */
export function rowsToTable(rows: unknown[]): Table {
  const mark = (cell: unknown) =>
    isObject(cell) && typeof cell.formula === "string" ? new Formula(cell.formula) : cell;
  const marked = rows.map((row) => {
    if (Array.isArray(row)) return row.map(mark);
    return isObject(row) ? Object.fromEntries(Object.entries(row).map(([name, cell]) => [name, mark(cell)])) : row;
  });
  return gridToTable(listToGrid(marked), "");
}
