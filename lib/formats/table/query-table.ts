import type { Cell, Column, RowQuery, Sheet, TableQuery, TableSeries } from "@/lib/contract/table";
import { AppError } from "@/lib/errors";
import { cellText, forEachDataRow, numericValue } from "./cells";
import { compareText, fieldAt, rowFilter } from "./row-filter";
import { type IndexedSheet, withTableIndex } from "./table-index";

const MAX_CELL_CHARACTERS = 10_000;
/** About one for each pixel of a wide plot. */
const PLOT_BUCKETS = 1000;

type Index = { indexPath: string };
type Line = { index: number; field: Column; xs: number[]; ys: number[] };

export function readTableSheets({ indexPath }: Index): Sheet[] {
  return withTableIndex(indexPath, (sheets) => sheets.map(({ stored: _, ...sheet }) => sheet));
}

/** The rows at `offsets`, as the file has them. A row past the end is empty. */
export function readTableRows({ indexPath, sheet, offsets }: Index & { sheet: number; offsets: number[] }): Cell[][] {
  return withSheet(indexPath, sheet, ({ stored }) =>
    offsets.map((offset) => (stored.at(offset) ?? []).map((cell) => shorten(cell, MAX_CELL_CHARACTERS))),
  );
}

/** The offsets of the rows of data that pass the query, in its order. */
export function orderTableRows({ indexPath, ...query }: Index & TableQuery): Uint32Array {
  return withSheet(indexPath, query.sheet, (sheet) => orderRows(sheet, query));
}

/** Lines through the rows that pass the query, in the file's order. Without `x`, against the row number. */
export function plotTable({ indexPath, x, y, ...query }: Index & TableQuery & { x?: number; y: number[] }) {
  return withSheet(indexPath, query.sheet, (sheet): TableSeries[] => {
    const passes = rowFilter(sheet.fields, query);
    const across = x === undefined ? undefined : { index: x, field: fieldAt(sheet.fields, x) };
    const lines = y.map((index): Line => ({ index, field: fieldAt(sheet.fields, index), xs: [], ys: [] }));
    forEachDataRow(sheet.stored, sheet, (row, offset) => {
      const position = across ? numericValue(row[across.index], across.field) : offset + 1;
      if (position === undefined || !passes(row)) return;
      for (const { index, field, xs, ys } of lines) {
        const value = numericValue(row[index], field);
        if (value === undefined) continue;
        xs.push(position);
        ys.push(value);
      }
    });
    return lines.map(({ field, xs, ys }) => ({
      name: field.name,
      points: thinOut(ys).map((at) => [xs[at] ?? 0, ys[at] ?? 0]),
    }));
  });
}

export function shorten(cell: Cell, maxCharacters: number): Cell {
  const isLong = typeof cell === "string" && cell.length > maxCharacters;
  return isLong ? `${cell.slice(0, maxCharacters).toWellFormed()}…` : cell;
}

function withSheet<Result>(indexPath: string, index: number, use: (sheet: IndexedSheet) => Result): Result {
  return withTableIndex(indexPath, (sheets) => {
    const sheet = sheets[index];
    if (!sheet) throw new AppError("invalid_request", `This table has ${sheets.length} sheets, counted from 0.`);
    return use(sheet);
  });
}

/** Equal rows keep the file's order, and rows without a value come last in either direction. */
export function orderRows(sheet: IndexedSheet, query: RowQuery): Uint32Array {
  const passes = rowFilter(sheet.fields, query);
  const sort = query.sort && { ...query.sort, field: fieldAt(sheet.fields, query.sort.column) };
  const keyed: number[] = [];
  const unkeyed: number[] = [];
  const numbers = new Float64Array(sort ? sheet.dataEnd : 0);
  const texts = new Map<string, number[]>();

  forEachDataRow(sheet.stored, sheet, (row, offset) => {
    if (!passes(row)) return;
    const cell = sort && row[sort.column];
    const key = sort?.field.type === "text" ? cellText(cell) || undefined : sort && numericValue(cell, sort.field);
    if (key === undefined) {
      unkeyed.push(offset);
    } else if (typeof key === "number") {
      keyed.push(offset);
      numbers[offset] = key;
    } else {
      const offsets = texts.get(key) ?? [];
      offsets.push(offset);
      texts.set(key, offsets);
    }
  });

  const direction = sort?.descending ? -1 : 1;
  keyed.sort((a, b) => direction * ((numbers[a] ?? 0) - (numbers[b] ?? 0)));
  // Comparing text is slow, so each distinct text is sorted once, however many rows hold it.
  const byText = [...texts].sort(([a], [b]) => direction * compareText(a, b)).flatMap(([, offsets]) => offsets);
  return Uint32Array.from(keyed.concat(byText, unkeyed));
}

/** Which values to draw: the ends, and the lowest and highest of each stretch, so that no spike is lost. */
function thinOut(values: number[]): number[] {
  const step = Math.ceil(values.length / PLOT_BUCKETS);
  const kept = new Set(values.length > 0 ? [0, values.length - 1] : []);
  for (let start = 0; start < values.length; start += step) {
    const stretch = values.slice(start, start + step);
    kept.add(start + stretch.indexOf(Math.min(...stretch))).add(start + stretch.indexOf(Math.max(...stretch)));
  }
  return [...kept].sort((a, b) => a - b);
}
