import { type Cell, type Column, type ColumnFormat, exactValue, isStyled, type SheetCell } from "@/lib/contract/table";
import { unitOfFormat } from "./format-codes";
import { formatDate, parseDate } from "./parse-date";
import { type Amount, type DecimalMark, parseAmount } from "./parse-number";

// DuckDB is given these patterns too, so they keep to what RE2 reads.
export const NO_VALUE = /^(|[-–—?.]+|n\/?a|n\.a\.|-?nan|null|none|nil|#[a-z/0]+[!?]?)$/i;
export const RULE = /^([-=_:\s]*|```\w*)$/;

/** As a person sees it. */
export function cellText(cell: SheetCell | undefined): string {
  return (isStyled(cell) ? cell.text : String(cell ?? "")).trim();
}

export function firstText(row: SheetCell[]): string {
  return cellText(row.find(cellText));
}

/** Empty, or one of the ways in which people and programs write "no number here". */
export function isMissing(cell: SheetCell | undefined): boolean {
  return NO_VALUE.test(String(exactValue(cell) ?? "").trim());
}

/** Nothing but empty cells, ruled lines, or the fence round a table that was copied from a chat. */
export function isBlankRow(row: SheetCell[]): boolean {
  return row.every((cell) => cell === null || (typeof cell === "string" && RULE.test(cell)));
}

export function amountOf(cell: SheetCell | undefined, decimalMark: DecimalMark): Amount | undefined {
  const value = exactValue(cell);
  if (typeof value === "number") return { value, unit: isStyled(cell) ? unitOfFormat(cell.numberFormat) : undefined };
  return typeof value === "string" ? parseAmount(value, decimalMark) : undefined;
}

/** The cell of a number or date column as a number; undefined when it holds anything else, or has another unit. */
export function numericValue(cell: SheetCell | undefined, format: ColumnFormat): number | undefined {
  const value = exactValue(cell);
  if (format.type === "date") return typeof value === "string" ? parseDate(value, format.dayFirst) : undefined;
  const amount = format.type === "number" ? amountOf(cell, format.decimalMark) : undefined;
  return format.type === "number" && (!amount?.unit || amount.unit === format.unit) ? amount?.value : undefined;
}

/** A number, an ISO 8601 date, or else the cell's text. A missing value is null. */
export function typedCell(cell: SheetCell | undefined, column: Column): Cell {
  const value = numericValue(cell, column);
  if (value !== undefined && column.type === "date") return formatDate(value);
  const losesDigits = typeof cell === "string" && !Number.isSafeInteger(value) && /^-?\d+$/.test(cell);
  if (value !== undefined && !losesDigits) return value;
  if (column.type !== "text" && isMissing(cell)) return null;
  return typeof cell === "string" || isStyled(cell) ? cellText(cell) || null : (cell ?? null);
}

export function shorten(text: string, maxCharacters: number): string {
  return text.length > maxCharacters ? `${text.slice(0, maxCharacters).toWellFormed()}…` : text;
}

export const shortenCell = <Given extends SheetCell>(cell: Given, maxCharacters: number) =>
  typeof cell === "string" ? shorten(cell, maxCharacters) : cell;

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
