import writeExcelFile, { type CellObject } from "write-excel-file/node";
import {
  getCellAddress,
  getOrderOfSiblings,
  insertElementMarkupAccordingToOrderOfSiblings,
} from "write-excel-file/utility";
import type { Cell, Column } from "@/lib/contract/table";
import { AppError } from "@/lib/errors";
import { columnLabel } from "../data/read-data";
import { estimateEms } from "../document/page-layout";
import { parseDate } from "../table/parse-date";
import type { Table } from "../table/read-table";
import { calculateFormulas, describeUnknown, type FormulaCell, withFormulas } from "./xlsx-formulas";

const MAX_CELL_CHARACTERS = 32_767;
const MAX_WIDTH = 60;
const COLUMNS_ON_A_PAGE = 12;
/** Excel has no dates before this, and counts a 29 February 1900. */
const FIRST_DATE = Date.UTC(1900, 2, 1);
/** The indent keeps a header clear of its filter button, and a number clear of the next column's text. */
const RIGHT = { align: "right", indent: 2 } as const;
const AMOUNT = /^(-?)([$€£¥₹])?([1-9]\d{0,2}(?:,\d{3}){1,3}|\d{1,12})(\.\d{1,2})?(%)?$/;

const textWidth = (text: string) => estimateEms(text) / 0.6;

function textCell(text: string): CellObject {
  if (text.length > MAX_CELL_CHARACTERS) {
    throw new AppError(
      "limit_exceeded",
      `A cell is longer than Excel's limit of ${MAX_CELL_CHARACTERS.toLocaleString("en")} characters. Use CSV.`,
    );
  }
  // Excel reads `_x0041_` as "A". The format `@` keeps `=1+1` text even after someone edits the cell.
  const value = text.replace(/_(?=x[0-9a-f]{4}_)/gi, "_x005F_");
  const cell = { type: String, value, format: /^[=+\-@]/.test(text) ? "@" : undefined };
  const lines = text.split("\n").reduce((sum, line) => sum + Math.max(1, Math.ceil(textWidth(line) / MAX_WIDTH)), 0);
  return lines > 1 ? { ...cell, wrap: true, height: Math.min(409, lines * 15) } : cell;
}

/** Gives a column's numbers one count of decimals, where that hides no digit. Years and short ids get no separator. */
function numberFormat(cells: Cell[], name: string) {
  const numbers = cells.filter((cell) => typeof cell === "number");
  const decimals = [0, 1, 2, 3, 4].find((count) => numbers.every((number) => Number(number.toFixed(count)) === number));
  if (decimals === undefined || numbers.some((number) => Math.abs(number) >= 1e15)) return undefined;
  const isIdentifier = /\b(id|no|number|code|zip|phone)\b/i.test(name.replaceAll("_", " "));
  const isGrouped = !isIdentifier && numbers.some((number) => Math.abs(number) >= 10_000);
  return `${isGrouped ? "#,##0" : "0"}${decimals > 0 ? ".".padEnd(decimals + 1, "0") : ""}`;
}

/** `$1,200.50` and `12.5%` become numbers that look the same. Bare digits in a text may be a code, and stay text. */
function amountCell(text: string): CellObject | undefined {
  const [, sign = "", currency, whole = "", decimals = "", percent] = AMOUNT.exec(text) ?? [];
  if (!currency === !percent) return undefined;
  const value = Number(`${sign}${whole.replaceAll(",", "")}${decimals}${percent ? "e-2" : ""}`);
  const digits = `#,##0${decimals.replace(/\d/g, "0")}`;
  return { type: Number, value, format: percent ? `${digits}%` : `[$${currency}]${digits}`, ...RIGHT };
}

/** A percentage or a currency that was read from a workbook keeps its look. */
function formatOfSource(column: Column) {
  const format = column.type === "number" ? column.numberFormat : undefined;
  return format === "General" ? undefined : format;
}

function formatColumn(column: Column, cells: Cell[]) {
  const hasTimes = column.type === "date" && cells.some((cell) => String(cell).includes("T"));
  const dateFormat = hasTimes ? "yyyy-mm-dd hh:mm:ss" : "yyyy-mm-dd";
  const format = formatOfSource(column) ?? numberFormat(cells, column.name);

  function toCell(cell: Cell): CellObject | null {
    if (cell === null) return null;
    if (typeof cell === "number") return { type: Number, value: cell, format, ...RIGHT };
    if (typeof cell === "boolean") return { type: Boolean, value: cell, align: "center" };
    const time = column.type === "date" ? parseDate(cell, false) : undefined;
    return time !== undefined && time >= FIRST_DATE
      ? { type: Date, value: new Date(time), format: dateFormat, ...RIGHT }
      : (amountCell(cell) ?? textCell(cell));
  }

  // In digits, with room for separators, and for the filter's button beside the name.
  const widthOf = (cell: Cell) =>
    typeof cell === "number" ? String(cell).length * 1.3 + 2 : textWidth(String(cell ?? ""));
  const widest = cells.reduce<number>(
    (width, cell) => Math.max(width, widthOf(cell)),
    widthOf(columnLabel(column)) + 4,
  );
  return { toCell, width: Math.min(MAX_WIDTH, Math.ceil(widest) + (column.type === "date" ? 3 : 2)) };
}

function toSheet({ name, columns, rows }: Table, color: string) {
  const formats = columns.map((column, index) =>
    formatColumn(
      column,
      rows.map((row) => row[index] ?? null),
    ),
  );
  const header = columns.map(
    (column, index): CellObject => ({
      ...textCell(columnLabel(column)),
      fontWeight: "bold",
      textColor: "#ffffff",
      backgroundColor: color,
      ...(column.type === "text" && !amountCell(String(rows[0]?.[index])) ? {} : RIGHT),
      alignVertical: "center",
      height: 22,
    }),
  );
  const body = rows.map((row) => {
    const cells = formats.map(({ toCell }, index) => toCell(row[index] ?? null));
    const isTall = cells.some((cell) => cell?.wrap);
    return isTall ? cells.map((cell): CellObject | null => cell && { ...cell, alignVertical: "top" }) : cells;
  });
  return {
    sheet: name,
    data: [header, ...body],
    columns: formats.map(({ width }) => ({ width })),
    stickyRowsCount: 1,
  };
}

/** With each formula's value in its cell, so that the column's format and width suit it. */
function withValues(table: Table, formulas: FormulaCell[] = []): Table {
  const rows = table.rows.map((row) => [...row]);
  for (const { row, column, value = 0 } of formulas) {
    rows[row]?.splice(column, 1, typeof value === "number" ? Number(value.toPrecision(15)) : value || " ");
  }
  const isNumbers = (at: number) => rows.filter((row) => typeof row[at] === "number").length * 2 > rows.length;
  const columns = table.columns.map(
    (column, at): Column =>
      column.type === "text" && isNumbers(at) ? { ...column, type: "number", decimalMark: "." } : column,
  );
  return { ...table, columns, rows };
}

/** The tables' names must be valid and distinct. Gives notes on the formulas. */
export async function writeXlsx(tables: Table[], outputPath: string, color: string): Promise<string[]> {
  let sheets = tables.map((table) => toSheet(table, color));
  const hasFormulas = tables.some(({ formulas }) => formulas?.length);
  const formulas = hasFormulas
    ? calculateFormulas(
        tables,
        sheets.map(({ data }) => data),
      )
    : [];
  if (hasFormulas) sheets = tables.map((table, at) => toSheet(withValues(table, formulas[at]), color));

  const addFilterAndPrintSetup = (xml: string, _options: unknown, { sheetIndex }: { sheetIndex: number }) => {
    const { rows = [], columns = [] } = tables[sheetIndex] ?? {};
    const elements = [
      '<sheetPr><pageSetUpPr fitToPage="1"/></sheetPr>',
      `<autoFilter ref="A1:${getCellAddress(rows.length, columns.length - 1)}"/>`,
      `<pageSetup fitToWidth="${Math.ceil(columns.length / COLUMNS_ON_A_PAGE)}" fitToHeight="0"/>`,
    ];
    const order = getOrderOfSiblings("xl/worksheets/sheet{id}.xml", "worksheet") ?? [];
    return elements.reduce(
      (sheet, element) => insertElementMarkupAccordingToOrderOfSiblings(sheet, element, order, "worksheet"),
      withFormulas(xml, formulas[sheetIndex] ?? []),
    );
  };
  const features = [{ files: { transform: { "xl/worksheets/sheet{id}.xml": { transform: addFilterAndPrintSetup } } } }];
  await writeExcelFile(sheets, { fontFamily: "Calibri", fontSize: 11, features }).toFile(outputPath);
  return describeUnknown(tables, formulas);
}
