import type { Cell, Column } from "@/lib/contract/table";
import { cellText, columnLetters, forEachDataRow, isMissing, numericValue } from "./cells";
import { describeSheet } from "./describe-sheet";
import { layOutSheet, type SheetRows } from "./lay-out-sheet";
import { formatDate } from "./parse-date";
import { findSheet, readSheets, type TableFile } from "./read-sheets";

const MAX_ROWS = 2_000_000;
const MAX_CELLS = 20_000_000;

export type Table = {
  name: string;
  columns: Column[];
  /**
   * The data alone, without title, header, blank rows or totals; one cell for each column. A number column holds
   * numbers, a date column ISO 8601 text, and either keeps as text what it cannot read. A missing value is null.
   */
  rows: Cell[][];
  /** Doubts and omissions, to be passed on to the user. */
  notes: string[];
};

/** Every sheet of a CSV, TSV or XLSX file as typed rows, in memory. Call it inside a worker task. */
export async function readTables(file: TableFile): Promise<Table[]> {
  return (await readRawSheets(file)).map(toTable);
}

/** One sheet, chosen as `findSheet` does. */
export async function readTable({ sheet, ...file }: TableFile & { sheet?: string | number }): Promise<Table> {
  const sheets = (await readRawSheets(file)).map((source) => ({ ...source, fields: layOutSheet(source).fields }));
  return toTable(findSheet(sheets, sheet));
}

async function readRawSheets(file: TableFile): Promise<SheetRows[]> {
  const sheets: SheetRows[] = [];
  let rows: Cell[][] = [];
  await readSheets(file, {
    maxRows: MAX_ROWS,
    maxCells: MAX_CELLS,
    addRow: (row) => rows.push(row),
    endSheet(sheet) {
      sheets.push({ ...sheet, rows });
      rows = [];
    },
  });
  return sheets;
}

function toTable(source: SheetRows): Table {
  const sheet = describeSheet(source);
  // A margin to the left of the table has neither a name nor values.
  const kept = [...sheet.fields.entries()].filter(
    ([at, { name }]) => name !== columnLetters(at) || sheet.statistics[at]?.count !== 0,
  );
  const rows: Cell[][] = [];
  forEachDataRow(source.rows, sheet, (row) => rows.push(kept.map(([at, field]) => typedCell(row[at], field))));
  return { name: sheet.name, columns: kept.map(([, field]) => field), rows, notes: sheet.notes };
}

export function typedCell(cell: Cell | undefined, column: Column): Cell {
  const value = numericValue(cell, column);
  if (value !== undefined) return column.type === "date" ? formatDate(value) : value;
  if (column.type !== "text" && isMissing(cell)) return null;
  return typeof cell === "string" ? cellText(cell) || null : (cell ?? null);
}
