/** A cell as the file has it. A CSV's cells are all text; a workbook's dates are ISO 8601 text. */
export type Cell = string | number | boolean | null;

/** A workbook's cell that a number format shows otherwise than its value, as 0.045 is shown as `4.5%`. */
export type StyledCell = { value: string | number; text: string; numberFormat: string };
export type SheetCell = Cell | StyledCell;

export const isStyled = (cell: SheetCell | undefined): cell is StyledCell => typeof cell === "object" && cell !== null;
export const exactValue = (cell: SheetCell | undefined): Cell => (isStyled(cell) ? cell.value : (cell ?? null));

/** How a column's cells are spelled. Amounts in several units are text, so that nothing adds them up as one. */
export type ColumnFormat =
  | { type: "text"; amounts?: { units: string[]; decimalMark: "." | "," } }
  | { type: "number"; decimalMark: "." | ","; unit?: string; numberFormat?: string }
  | { type: "date"; dayFirst: boolean };

/** `sqlType` is its type in `query_data`. A `native` column has it from a Parquet or JSON Lines file. */
export type Column = ColumnFormat & { name: string; hidden?: true; sqlType?: string; native?: true };

/** A column that can be read two ways, with an example from it read in each. `chosen` is missing while it is text. */
export type Choice = {
  column: string;
  example: string;
  setting: "decimalMark" | "dateOrder";
  options: { value: string; reads: string }[];
  chosen?: string;
};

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
  /** Totals that stand among the data, and are no part of it. */
  totalRows: number[];
  fields: Column[];
  choices: Choice[];
  hidden?: true;
  /** Its cells have values and formats besides their text, as a workbook's do. */
  hasValues?: true;
  /** Its bytes are not valid in the encoding that it was read in. */
  isLossy?: true;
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
  /** Cells that lost characters in decoding. Such a column has no other figures. */
  damaged?: number;
  /** Of a date column: in ISO 8601. */
  range?: { min: number | string; max: number | string };
  /** The first rows that hold the extremes. */
  minOffset?: number;
  maxOffset?: number;
  sum?: number;
  /** `sum` without the hidden rows, where there are any. */
  visibleSum?: number;
  /** Of amounts in several units. */
  sumsByUnit?: { unit: string; sum: number }[];
  mean?: number;
  /** Of a sample: divided by n - 1. */
  standardDeviation?: number;
  distinct?: number;
  mostCommon?: { value: string; count: number }[];
};

export type Sheet = SheetLayout & { dataRows: number; hiddenRows: number; statistics: ColumnStatistics[] };

export type SheetRow = { offset: number; cells: SheetCell[]; hidden?: true };

/** The first page of a query's rows. Dates, and numbers that JSON cannot hold exactly, are text. */
export type QueryResult = {
  columns: { name: string; type: string }[];
  rowCount: number;
  notes: string[];
  rows: Cell[][];
};

export const isNumberType = (sqlType: string) =>
  /^(U?(TINY|SMALL|BIG|HUGE)INT|U?INTEGER|FLOAT|DOUBLE|DECIMAL\([\d,]+\))$/.test(sqlType);
export const isDateType = (sqlType: string) => /^(DATE|TIMESTAMP[A-Z_ ]*)$/.test(sqlType);

export type RowQuery = {
  sort?: { column: number; descending: boolean };
  /** Text that some cell of the row holds. */
  search?: string;
  /** By column: text that the cell holds, or a comparison such as `>= 10`. */
  filters?: Record<number, string>;
};

/** Dates are in milliseconds since 1970. */
export type TableSeries = { name: string; points: [x: number, y: number][] };

export const MAX_PLOTTED_COLUMNS = 8;
/** In the viewer, which sends it in a URL. */
export const MAX_SQL_CHARACTERS = 4000;

/** The index of the sheet to open: the first visible one that is more than a cover, which is one column of text. */
export function mainSheetOf(sheets: Pick<Sheet, "fields" | "hidden">[]): number {
  const visible = sheets.filter(({ hidden }) => !hidden);
  const table = visible.find(({ fields }) => fields.length > 1 || fields.some(({ type }) => type !== "text"));
  const main = table ?? visible.find(({ fields }) => fields.length > 0) ?? visible[0];
  return main ? sheets.indexOf(main) : 0;
}
