import { type Chart, chartLimits } from "@/lib/contract/chart";
import { AppError } from "@/lib/errors";
import { columnLabel } from "../data/read-data";
import { numericValue } from "../table/cells";
import { inferFormats } from "../table/infer-formats";
import type { Table } from "../table/read-table";

type Value = number | string | undefined;
export type ChartColumn = Chart["x"] & { name: string; values: Value[] };

export const shorten = (text: string) => text.slice(0, chartLimits.labelCharacters).toWellFormed();

/** Each column as numbers, times or names; undefined where a cell is empty or cannot be read. */
export function readColumns({ columns, rows }: Table): ChartColumn[] {
  // JSON often holds its numbers and dates as text.
  const inferred = inferFormats(rows.slice(0, 1000), columns.length);
  return columns.map((given, index) => {
    const guess = inferred[index];
    const column = given.type === "text" && guess && !guess.doubt ? { ...given, ...guess.format } : given;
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
        values ??= rows.map((row) => read(row[index]));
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
