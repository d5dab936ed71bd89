import type { Cell, Column, RowQuery } from "@/lib/contract/table";
import { AppError } from "@/lib/errors";
import { cellText, numericValue } from "./cells";
import { parseNumber } from "./parse-number";

type CellTest = (cell: Cell | undefined) => boolean;

const COMPARISON = /^(<=|>=|!=|<|>|=)\s*(.*)$/s;
const RANGE = /^(.+?)\s*\.\.\s*(.+)$/;

const comparisons: Record<string, (order: number) => boolean> = {
  "<": (order) => order < 0,
  "<=": (order) => order <= 0,
  ">": (order) => order > 0,
  ">=": (order) => order >= 0,
  "=": (order) => order === 0,
  "!=": (order) => order !== 0,
};

/** Natural order, in which `item 2` comes before `item 10`. */
export const compareText = new Intl.Collator("en", { numeric: true, sensitivity: "accent" }).compare;

const fold = (cell: Cell | undefined) => cellText(cell).normalize().toLowerCase();

export function fieldAt(fields: Column[], index: number): Column {
  const field = fields[index];
  if (!field) throw new AppError("invalid_request", `This sheet has ${fields.length} columns, counted from 0.`);
  return field;
}

/** True for the rows that pass the search and every column's filter. */
export function rowFilter(fields: Column[], { search = "", filters = {} }: RowQuery): (row: Cell[]) => boolean {
  const tests = Object.entries(filters)
    .filter(([, filter]) => filter.trim())
    .map(([key, filter]) => ({ index: Number(key), passes: cellTest(filter.trim(), fieldAt(fields, Number(key))) }));
  const matchesSearch = search.trim() ? holds(search) : undefined;
  return (row) => tests.every(({ index, passes }) => passes(row[index])) && (!matchesSearch || row.some(matchesSearch));
}

function holds(text: string): CellTest {
  const wanted = fold(text);
  return (cell) => fold(cell).includes(wanted);
}

function cellTest(filter: string, field: Column): CellTest {
  const [, operator, operand = ""] = COMPARISON.exec(filter) ?? [];
  if (operator) return comparison(operator, operand, field);
  const [, from, to] = RANGE.exec(filter) ?? [];
  if (from && to && field.type !== "text") {
    const bounds = [comparison(">=", from, field), comparison("<=", to, field)];
    return (cell) => bounds.every((passes) => passes(cell));
  }
  const isNumber = field.type === "number" && readOperand(filter, field) !== undefined;
  return isNumber ? comparison("=", filter, field) : holds(filter);
}

function comparison(operator: string, operand: string, field: Column): CellTest {
  const accepts = comparisons[operator] ?? (() => false);
  if (field.type === "text" || operand === "") return (cell) => accepts(compareText(cellText(cell), operand));
  const limit = readOperand(operand, field);
  if (limit === undefined) {
    const example = field.type === "date" ? "2025-01-31" : "12.5";
    throw new AppError(
      "invalid_request",
      `"${field.name}" is compared with a ${field.type}, such as ${operator} ${example}.`,
    );
  }
  return (cell) => accepts((numericValue(cell, field) ?? NaN) - limit);
}

/** People type a limit either as the file spells it or plainly. */
function readOperand(operand: string, field: Column): number | undefined {
  return numericValue(operand, field) ?? (field.type === "number" ? parseNumber(operand, ".") : undefined);
}
