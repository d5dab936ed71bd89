import { hasFormat } from "@/lib/contract/format-of";
import { type Cell, type Column, mainSheetOf } from "@/lib/contract/table";
import { AppError } from "@/lib/errors";
import { cellText } from "./cells";
import type { SheetRows } from "./lay-out-sheet";
import { readCsv } from "./read-csv";
import { readXlsx } from "./read-xlsx";

const MAX_COLUMNS = 16_384;

/** The name and type only say whether it is a workbook. Anything else is read as delimited text. */
export type TableFile = { path: string; fileName: string; contentType?: string };

export type SheetSink = {
  addRow(row: Cell[]): void;
  endSheet(sheet: { name?: string; separator?: string; notes: string[] }): void;
  /** True lets a workbook be left unread from here on. */
  isDone?(): boolean;
};

type Options = {
  /** Both limits are for all sheets together. */
  maxRows: number;
  maxCells: number;
  addRow(row: Cell[]): void;
  endSheet(sheet: Omit<SheetRows, "rows">): void;
};

/** Streams the sheets of a CSV, TSV or XLSX file, one after another. There is always at least one. */
export async function readSheets(file: TableFile, { maxRows, maxCells, addRow, endSheet }: Options): Promise<void> {
  const totals = { sheets: 0, rows: 0, cells: 0 };
  let columns = 0;
  let filledColumns = 0;
  const read = hasFormat(file, "workbook") ? readXlsx : readCsv;
  await read(file.path, {
    addRow(row) {
      totals.rows++;
      totals.cells += row.length;
      if (totals.rows > maxRows) throw tooLarge(maxRows, "rows");
      if (totals.cells > maxCells) throw tooLarge(maxCells, "cells");
      if (row.length > MAX_COLUMNS) throw tooLarge(MAX_COLUMNS, "columns");
      columns = Math.max(columns, row.length);
      if (row.length > filledColumns) filledColumns = Math.max(filledColumns, row.findLastIndex(cellText) + 1);
      addRow(row);
    },
    endSheet({ name = file.fileName.replace(/\.[^.]*$/, ""), ...rest }) {
      endSheet({ name, columns, filledColumns, ...rest });
      totals.sheets++;
      columns = 0;
      filledColumns = 0;
    },
  });
  if (totals.sheets === 0) throw new AppError("unreadable_file", "This workbook has no sheets.");
}

function tooLarge(limit: number, what: string): AppError {
  const message = `This table has more than the limit of ${limit.toLocaleString("en")} ${what}. Split it into smaller files.`;
  return new AppError("limit_exceeded", message);
}

/** By name, in any letter case, or else by number from 1. Without a choice, the main one. */
export function findSheet<Sheet extends { name: string; fields: Column[] }>(
  sheets: Sheet[],
  choice?: string | number,
): Sheet {
  const wanted = String(choice).trim().toLowerCase();
  const named = sheets.find(({ name }) => name.trim().toLowerCase() === wanted);
  const sheet = choice === undefined ? sheets[mainSheetOf(sheets)] : (named ?? sheets[Math.max(Number(choice), 1) - 1]);
  if (sheet) return sheet;
  const names = sheets.map(({ name }) => `"${name}"`).join(", ");
  throw new AppError("invalid_request", `There is no sheet "${choice}". The sheets are ${names}.`);
}
