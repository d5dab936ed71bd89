/** A cell as the file has it. A CSV's cells are all text; a workbook's dates are ISO 8601 text. */
export type Cell = string | number | boolean | null;

/** How a column's cells are spelled. */
export type ColumnFormat =
  { type: "text" } | { type: "number"; decimalMark: "." | ","; unit?: string } | { type: "date"; dayFirst: boolean };

export type Column = ColumnFormat & { name: string };

/** Row numbers are offsets from the top of the sheet, from 0. */
export type SheetLayout = {
  name: string;
  rows: number;
  columns: number;
  /** Titles and settings stand above it. Null when the sheet starts with data. */
  headerRow: number | null;
  dataStart: number;
  /** One past the last row of data. Totals and footnotes stand from here on. */
  dataEnd: number;
  fields: Column[];
  /** What a reader should know before trusting the values. */
  notes: string[];
};

export type ColumnStatistics = {
  name: string;
  type: Column["type"];
  unit?: string;
  count: number;
  missing: number;
  /** Cells that hold something other than the column's type. They count in no other figure. */
  unreadable?: number;
  /** Of a date column: in ISO 8601. */
  range?: { min: number | string; max: number | string };
  /** The first rows that hold the extremes. */
  minOffset?: number;
  maxOffset?: number;
  sum?: number;
  mean?: number;
  /** Of a sample: divided by n - 1. */
  standardDeviation?: number;
  /** Null when there are too many to count. */
  distinct?: number | null;
  mostCommon?: { value: string; count: number }[];
};

export type Sheet = SheetLayout & { dataRows: number; statistics: ColumnStatistics[] };

export type RowQuery = {
  sort?: { column: number; descending: boolean };
  /** Text that some cell of the row holds. */
  search?: string;
  /** By column: text that the cell holds, or a comparison such as `>= 10`. */
  filters?: Record<number, string>;
};

/** `sheet` is an index into the sheets. */
export type TableQuery = RowQuery & { sheet: number };

/** Dates are in milliseconds since 1970. */
export type TableSeries = { name: string; points: [x: number, y: number][] };

export const MAX_PLOTTED_COLUMNS = 8;

/** The index of the sheet to open: the first that is more than a cover, which is one column of text. */
export function mainSheetOf(sheets: { fields: Column[] }[]): number {
  const table = sheets.findIndex(({ fields }) => fields.length > 1 || fields.some(({ type }) => type !== "text"));
  const filled = sheets.findIndex(({ fields }) => fields.length > 0);
  return table >= 0 ? table : Math.max(0, filled);
}
