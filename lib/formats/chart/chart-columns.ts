import { type Chart, chartLimits } from "@/lib/contract/chart";
import type { Column } from "@/lib/contract/table";
import { AppError } from "@/lib/errors";
import { columnLabel } from "../data/read-data";
import { isMissing, numericValue } from "../table/cells";
import { lostCharacters } from "../table/find-sheet";
import { describeChoice, type InferredFormat, inferFormats } from "../table/infer-formats";
import { isCurrency } from "../table/parse-number";
import type { Table } from "../table/read-table";
import { LOST } from "../text/text-chunks";

type Value = number | string | undefined;
export type ChartColumn = Chart["x"] & { name: string; values: Value[] };

export const shorten = (text: string) => text.slice(0, chartLimits.labelCharacters).toWellFormed();

/** JSON often holds its numbers and dates as text, or some of its numbers with a currency. */
function reread(given: Column, { format, choice }: InferredFormat): Column {
  if (choice && !choice.chosen) return given;
  const isPlain = given.type === "number" && !given.unit && given.decimalMark === ".";
  const hasCurrency = format.type === "number" && format.unit && isCurrency(format.unit);
  return given.type === "text" || (isPlain && hasCurrency) ? { ...given, ...format } : given;
}

/**
 * Each column as numbers, times or names; undefined where a cell is empty or cannot be read. A column adds to `notes`
 * when its values are first used.
 */
export function readColumns({ columns, rows, isLossy }: Table, notes: string[]): ChartColumn[] {
  const inferred = inferFormats(rows.slice(0, 1000), columns.length);
  return columns.map((given, index) => {
    const guess = inferred[index];
    const column = guess ? reread(given, guess) : given;
    const read = (cell = null as Table["rows"][number][number]) => {
      if (column.type !== "text") return numericValue(cell, column);
      return cell === null ? undefined : shorten(String(cell));
    };
    let values: Value[] | undefined;
    return {
      name: column.name,
      label: shorten(columnLabel(column)),
      scale: column.type === "text" ? "category" : column.type,
      get values() {
        if (values) return values;
        if (isLossy && rows.some((row) => String(row[index]).includes(LOST)))
          throw lostCharacters(`Values of "${column.name}"`);
        values = rows.map((row) => read(row[index]));
        const unread = rows.find((row, at) => values?.[at] === undefined && !isMissing(row[index]));
        if (unread) notes.push(`In "${column.name}", "${String(unread[index]).slice(0, 40)}" is not a ${column.type}.`);
        if (guess?.choice && column.type !== given.type)
          notes.push(describeChoice({ ...guess.choice, column: column.name }));
        return values;
      },
    };
  });
}

const listNames = (columns: ChartColumn[]) =>
  columns
    .slice(0, 40)
    .map(({ name }) => `"${name}"`)
    .join(", ");

export function findColumn(columns: ChartColumn[], name: string) {
  const loose = (text: string) => text.trim().toLowerCase();
  const column =
    columns.find((column) => column.name === name) ??
    columns.find((column) => [column.name, column.label].map(loose).includes(loose(name)));
  if (column) return column;
  throw new AppError("invalid_request", `There is no column "${name}". The columns are ${listNames(columns)}.`);
}

/** The named columns, which must hold numbers, or else all that do and have no other use. */
export function findNumberColumns(columns: ChartColumn[], names: string[], used: (ChartColumn | undefined)[]) {
  if (names.length === 0) return columns.filter((column) => column.scale === "number" && !used.includes(column));
  return names.map((name) => {
    const column = findColumn(columns, name);
    if (column.scale === "number") return column;
    const usable = listNames(columns.filter(({ scale }) => scale === "number")) || "none";
    throw new AppError("invalid_request", `The column "${name}" does not hold numbers. Those that do: ${usable}.`);
  });
}
