import { writeFile } from "node:fs/promises";
import path from "node:path";
import Papa from "papaparse";
import { AppError } from "@/lib/errors";
import { accentColor } from "../colors";
import { columnLabel, type DataSource, readData } from "../data/read-data";
import { lostCharacters } from "../table/find-sheet";
import type { Table } from "../table/read-table";
import { LOST } from "../text/text-chunks";
import { NEEDS_ESCAPE } from "./csv-text";
import { writeXlsx } from "./write-xlsx";

const limits = { sheets: 50, rows: 1_048_575, columns: 16_384, cells: 2_000_000 };

export type SpreadsheetRequest = {
  sheets: { name?: string; source: DataSource }[];
  format: "xlsx" | "csv";
  outputFolder: string;
  color?: string | null;
};

function checkSize(tables: Table[]) {
  if (tables.length === 0 || tables.some((table) => table.columns.length === 0)) {
    throw new AppError("invalid_request", "A sheet has no data. Give it rows, starting with the header.");
  }
  const sizes = {
    sheets: tables.length,
    rows: Math.max(...tables.map((table) => table.rows.length)),
    columns: Math.max(...tables.map((table) => table.columns.length)),
    cells: tables.reduce((sum, table) => sum + table.rows.length * table.columns.length, 0),
  };
  for (const what of ["sheets", "rows", "columns", "cells"] as const) {
    if (sizes[what] <= limits[what]) continue;
    const [size, limit] = [sizes[what], limits[what]].map((count) => count.toLocaleString("en"));
    throw new AppError("limit_exceeded", `The spreadsheet would have ${size} ${what}; the limit is ${limit}.`);
  }
}

/** Excel's rules: at most 31 characters, none of `\ / ? * [ ] :`, no quote at either end, and no two alike. */
function nameSheets(tables: Table[]) {
  const taken = new Set(["history"]);
  return tables.map((table, index) => {
    const shorten = (text: string, length: number) =>
      text
        .slice(0, length)
        .toWellFormed()
        .replace(/^[' ]+|[' ]+$/g, "");
    const wanted = shorten(table.name.replace(/[\\/?*[\]:\p{Cc}]/gu, " "), 31) || `Sheet${index + 1}`;
    let name = wanted;
    for (let copy = 2; taken.has(name.toLowerCase()); copy++) name = `${shorten(wanted, 26)} (${copy})`;
    taken.add(name.toLowerCase());
    return { ...table, name };
  });
}

/** Excel needs the byte order mark to read UTF-8. Text that it would run as a formula gets a leading apostrophe. */
function toCsv({ columns, rows, formulas }: Table) {
  if (formulas?.length)
    throw new AppError("invalid_request", "A CSV cannot hold formulas. Make an XLSX, or give values.");
  return `\ufeff${Papa.unparse([columns.map(columnLabel), ...rows], { escapeFormulae: NEEDS_ESCAPE })}\r\n`;
}

function requireUndamaged({ isLossy, columns, rows }: Table) {
  const isDamaged = (name: string, at: number) =>
    name.includes(LOST) || rows.some((row) => String(row[at]).includes(LOST));
  const damaged = isLossy && columns.find(({ name }, at) => isDamaged(name, at));
  if (damaged) throw lostCharacters(`The column "${damaged.name}"`);
}

export function writeWorkbook(tables: Table[], outputPath: string, color?: string | null) {
  checkSize(tables);
  return writeXlsx(nameSheets(tables), outputPath, accentColor(color));
}

/** An XLSX is one file; CSV is a file for each sheet. */
export async function writeSpreadsheet({ sheets, format, outputFolder, color }: SpreadsheetRequest) {
  const read: Table[] = [];
  for (const { name, source } of sheets) {
    const table = await readData(source);
    requireUndamaged(table);
    read.push(name ? { ...table, name } : table);
    checkSize(read);
  }
  const tables = nameSheets(read);
  const paths = (format === "xlsx" ? [0] : [...tables.keys()]).map((index) =>
    path.join(outputFolder, `${index}.${format}`),
  );
  const notes = tables.flatMap(({ name, notes }) =>
    notes.map((note) => (tables.length > 1 ? `${name}: ${note}` : note)),
  );
  for (const [index, file] of paths.entries()) {
    if (format === "xlsx") notes.push(...(await writeWorkbook(tables, file, color)));
    else await writeFile(file, toCsv(tables[index] as Table));
  }
  return {
    paths,
    sheets: tables.map(({ name, rows, columns }) => ({ name, rows: rows.length, columns: columns.length })),
    notes,
  };
}
