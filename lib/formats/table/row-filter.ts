import type { Column, RowQuery, Sheet } from "@/lib/contract/table";
import { AppError } from "@/lib/errors";
import { quoteText, trimmed } from "../sql/sql-text";
import { numericValue } from "./cells";
import { fieldAt, lostCharacters } from "./find-sheet";
import { DAY_MILLISECONDS } from "./parse-date";
import { parseNumber } from "./parse-number";
import { upTo } from "./stored-cells";

const COMPARISON = /^(<=|>=|!=|<|>|=)\s*(.*)$/s;
const RANGE = /^(.+?)\s*\.\.\s*(.+)$/;

const folded = (text: string) => `lower(nfc_normalize(${text}))`;

/** Sorts in natural order, in which `item 2` comes before `Item 10`, and `Äxle` before `bolt`. */
export const naturalKey = (text: string) =>
  String.raw`regexp_replace(regexp_replace(strip_accents(lower(${text})), '\d+', repeat('0', 19) || '\0', 'g'), '0*(\d{20})', '\1', 'g')`;

const holds = (text: string, wanted: string) => `contains(${folded(text)}, ${folded(quoteText(wanted))})`;

/** The condition for the rows that pass the search and every column's filter. */
export function rowFilter(sheet: Sheet, { search = "", filters = {} }: RowQuery): string {
  const tests = Object.entries(filters)
    .filter(([, filter]) => filter.trim())
    .map(([key, filter]) => {
      const field = fieldAt(sheet.fields, Number(key));
      if (sheet.statistics[Number(key)]?.damaged) throw lostCharacters(`Values of "${field.name}"`);
      return cellTest(filter.trim(), field, Number(key));
    });
  const row = `concat_ws('\x1f', ${["''", ...upTo(sheet.columns).map((at) => `t${at}`)]})`;
  if (search.trim()) tests.push(holds(row, search.trim()));
  return tests.map((test) => `(${test})`).join(" AND ") || "true";
}

function cellTest(filter: string, field: Column, at: number): string {
  const [, operator, operand = ""] = COMPARISON.exec(filter) ?? [];
  if (operator) return comparison(operator, operand, field, at);
  const [, from, to] = RANGE.exec(filter) ?? [];
  if (from && to && field.type !== "text")
    return `${comparison(">=", from, field, at)} AND ${comparison("<=", to, field, at)}`;
  return readOperand(filter, field) === undefined ? holds(`t${at}`, filter) : comparison("=", filter, field, at);
}

function comparison(operator: string, operand: string, field: Column, at: number): string {
  if (field.type === "text" || operand === "") {
    const key = operator.endsWith("=") && !/[<>]/.test(operator) ? folded : naturalKey;
    return `${key(`coalesce(${trimmed(`t${at}`)}, '')`)} ${operator} ${key(quoteText(operand))}`;
  }
  const limit = readOperand(operand, field);
  if (limit === undefined) {
    const example = field.type === "date" ? "2025-01-31" : "12.5";
    throw new AppError(
      "invalid_request",
      `"${field.name}" is compared with a ${field.type}, such as ${operator} ${example}.`,
    );
  }
  // A date without a time stands for its whole day.
  const isDay = field.type === "date" && !operand.includes(":");
  const value = isDay ? `floor(v${at} / ${DAY_MILLISECONDS}) * ${DAY_MILLISECONDS}` : `v${at}`;
  const test = `${value} ${operator} '${limit}'::DOUBLE`;
  return operator === "!=" ? `coalesce(${test}, true)` : test;
}

/** People type a limit as the file spells it, as a workbook shows it, or plainly. */
function readOperand(operand: string, field: Column): number | undefined {
  const asSpelled = numericValue(operand, field);
  if (asSpelled !== undefined || field.type !== "number") return asSpelled;
  const percent = field.numberFormat?.includes("%") && /^(.*?) ?%$/.exec(operand)?.[1];
  return parseNumber(percent ? `${percent}e-2` : operand, ".");
}
