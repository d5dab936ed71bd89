import type { Cell, Column, ColumnStatistics, Sheet, SheetLayout } from "@/lib/contract/table";
import { cellText, firstText, forEachDataRow, isMissing, isTotalRow, numericValue, type Rows } from "./cells";
import { layOutSheet, type SheetRows } from "./lay-out-sheet";
import { formatDate } from "./parse-date";

const MAX_DISTINCT_VALUES = 10_000;
const MOST_COMMON_VALUES = 5;
const MAX_NOTES = 20;
/** 1954 to 2119, counted in days as spreadsheets do. */
const DAY_NUMBERS = { min: 20_000, max: 80_000 };

type Accumulator = {
  add(cell: Cell | undefined, offset: number): void;
  finish(): { statistics: Omit<ColumnStatistics, "name" | "type" | "missing">; note?: string };
};

/** The layout of a sheet, with statistics over all its data. */
export function describeSheet(sheet: SheetRows): Sheet {
  const layout = layOutSheet(sheet);
  const { notes, ...described } = describeColumns(sheet.rows, layout);
  return { ...layout, ...described, notes: [...layout.notes, ...notes].slice(0, MAX_NOTES) };
}

/** Statistics over the rows of data that pass. */
export function describeColumns(rows: Rows, layout: SheetLayout, passes: (row: Cell[]) => boolean = () => true) {
  const accumulators = layout.fields.map((field) => (field.type === "text" ? countTexts() : sumValues(field)));
  const notes: string[] = [];
  let dataRows = 0;
  forEachDataRow(rows, layout, (row, offset) => {
    if (!passes(row)) return;
    dataRows++;
    if (notes.length === 0 && isTotalRow(row)) {
      notes.push(
        `Row ${offset + 1} ("${firstText(row).slice(0, 40)}") may be a total of other rows, and is counted in the statistics. Filter such rows out before adding up.`,
      );
    }
    for (let index = 0; index < row.length; index++) accumulators[index]?.add(row[index], offset);
  });

  const statistics = layout.fields.flatMap(({ name, type }, index) => {
    const result = accumulators[index]?.finish();
    if (!result) return [];
    if (result.note) notes.push(result.note);
    const { count, unreadable = 0 } = result.statistics;
    return { name, type, missing: dataRows - count - unreadable, ...result.statistics };
  });
  return { notes, dataRows, statistics };
}

function countTexts(): Accumulator {
  let counts: Map<string, number> | undefined = new Map();
  let count = 0;
  return {
    add(cell) {
      const text = cellText(cell);
      if (!text) return;
      count++;
      counts?.set(text, (counts.get(text) ?? 0) + 1);
      if (counts && counts.size > MAX_DISTINCT_VALUES) counts = undefined;
    },
    finish() {
      if (!counts) return { statistics: { count, distinct: null } };
      const mostCommon = [...counts]
        .sort((a, b) => b[1] - a[1])
        .slice(0, MOST_COMMON_VALUES)
        .map(([value, times]) => ({ value: value.slice(0, 80), count: times }));
      return { statistics: { count, distinct: counts.size, mostCommon } };
    },
  };
}

function sumValues(column: Column): Accumulator {
  const totals = { count: 0, sum: 0, mean: 0, squares: 0, unreadable: 0 };
  const extremes = { min: Infinity, max: -Infinity, minOffset: 0, maxOffset: 0 };
  let firstUnreadable = "";
  return {
    add(cell, offset) {
      const value = numericValue(cell, column);
      if (value === undefined) {
        if (isMissing(cell)) return;
        totals.unreadable++;
        firstUnreadable ||= `"${cellText(cell).slice(0, 40)}" in row ${offset + 1}`;
        return;
      }
      // Welford's method, which keeps its precision when the values are large and close together.
      const distance = value - totals.mean;
      totals.count++;
      totals.sum += value;
      totals.mean += distance / totals.count;
      totals.squares += distance * (value - totals.mean);
      if (value < extremes.min) Object.assign(extremes, { min: value, minOffset: offset });
      if (value > extremes.max) Object.assign(extremes, { max: value, maxOffset: offset });
    },
    finish() {
      const { count, sum, squares, unreadable } = totals;
      const { min, max, minOffset, maxOffset } = extremes;
      const counts = { count, ...(unreadable > 0 && { unreadable }) };
      const cells = unreadable === 1 ? "1 cell is" : `${unreadable} cells are`;
      const note =
        firstUnreadable &&
        `In "${column.name}", ${cells} not read as a ${column.type} and left out of the statistics, starting with ${firstUnreadable}.`;
      if (count === 0) return { statistics: counts, note };
      if (column.type !== "number") {
        const range = { min: formatDate(min), max: formatDate(max) };
        return { statistics: { ...counts, range, minOffset, maxOffset }, note };
      }
      const isDayNumbers = /^dat(e|um)$|[ _]date$/i.test(column.name) && min > DAY_NUMBERS.min && max < DAY_NUMBERS.max;
      const doubt = `"${column.name}" holds numbers such as ${min}, which may be a spreadsheet's day numbers. Format them as dates and save the file again to have them read as dates.`;
      const standardDeviation = count > 1 ? Math.sqrt(squares / (count - 1)) : 0;
      const moments = { sum, mean: sum / count, standardDeviation };
      return {
        statistics: { unit: column.unit, ...counts, range: { min, max }, minOffset, maxOffset, ...moments },
        note: note || (isDayNumbers ? doubt : undefined),
      };
    },
  };
}
