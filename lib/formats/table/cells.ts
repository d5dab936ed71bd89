import type { Cell, ColumnFormat } from "@/lib/contract/table";
import { parseDate } from "./parse-date";
import { parseNumber } from "./parse-number";

/** An array of rows, or a stored sheet that reads them from disk. */
export type Rows = { length: number; at(offset: number): Cell[] | undefined };

const NO_VALUE = /^(|[-–—?.]+|n\/?a|n\.a\.|-?nan|null|none|nil|#[a-z/0]+[!?]?)$/i;
const RULE = /^([-=_:\s]*|```\w*)$/;
const TOTAL = /^((grand |sub-?)?totals?|sum|summe|gesamt|average|mean)( ?\(.*\))?:?$/i;

export function cellText(cell: Cell | undefined): string {
  return String(cell ?? "").trim();
}

export function firstText(row: Cell[]): string {
  return cellText(row.find(cellText));
}

export function isTotalRow(row: Cell[]): boolean {
  return TOTAL.test(firstText(row));
}

/** Empty, or one of the ways in which people and programs write "no number here". */
export function isMissing(cell: Cell | undefined): boolean {
  return NO_VALUE.test(cellText(cell));
}

/** Nothing but empty cells, ruled lines, or the fence round a table that was copied from a chat. */
export function isBlankRow(row: Cell[]): boolean {
  return row.every((cell) => cell === null || (typeof cell === "string" && RULE.test(cell)));
}

/** The cell of a number or date column as a number; undefined when it holds anything else. */
export function numericValue(cell: Cell | undefined, format: ColumnFormat): number | undefined {
  if (format.type === "number" && typeof cell === "number") return cell;
  if (typeof cell !== "string" || format.type === "text") return undefined;
  return format.type === "date" ? parseDate(cell, format.dayFirst) : parseNumber(cell, format.decimalMark, format.unit);
}

/** Calls `visit` with each row of data, leaving out blank ones. */
export function forEachDataRow(
  rows: Rows,
  { dataStart, dataEnd }: { dataStart: number; dataEnd: number },
  visit: (row: Cell[], offset: number) => void,
): void {
  for (let offset = dataStart; offset < dataEnd; offset++) {
    const row = rows.at(offset) ?? [];
    if (!isBlankRow(row)) visit(row, offset);
  }
}

export function sliceRows(rows: Rows, start: number, end: number): Cell[][] {
  const length = Math.max(0, Math.min(end, rows.length) - start);
  return Array.from({ length }, (_, index) => rows.at(start + index) ?? []);
}

/** 0 is A, 26 is AA. */
export function columnLetters(index: number): string {
  const last = String.fromCharCode(65 + (index % 26));
  return index < 26 ? last : columnLetters(Math.floor(index / 26) - 1) + last;
}

/** The most frequent of the values, with how often it stands. */
export function mostFrequent<Value>(values: Value[]): { value: Value | undefined; count: number } {
  let best: { value: Value | undefined; count: number } = { value: undefined, count: 0 };
  for (const [value, { length }] of Map.groupBy(values, (value) => value)) {
    if (length > best.count) best = { value, count: length };
  }
  return best;
}
