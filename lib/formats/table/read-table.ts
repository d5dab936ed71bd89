import type { Cell, Column } from "@/lib/contract/table";
import { AppError } from "@/lib/errors";
import { typedCell } from "./cells";
import { usedFields } from "./find-sheet";
import { type IndexedSheet, isData, readRows, withCells } from "./stored-cells";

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
  /** Only in a spreadsheet's inline rows. Their cells in `rows` are null. */
  formulas?: { row: number; column: number; formula: string }[];
  /** Where a text has U+FFFD, it lost characters in decoding. */
  isLossy?: true;
};

export function checkTableSize(rows: number, columns: number) {
  if (rows <= MAX_ROWS && rows * columns <= MAX_CELLS) return;
  const limits = `${MAX_ROWS.toLocaleString("en")} rows or ${MAX_CELLS.toLocaleString("en")} cells`;
  throw new AppError("limit_exceeded", `This data has more than the limit of ${limits}. Sum it up with \`sql\` first.`);
}

/** A sheet as typed rows, in memory. Call it inside a worker task. */
export async function readTable(source: IndexedSheet): Promise<Table> {
  const { sheet } = source;
  const kept = usedFields(sheet);
  checkTableSize(sheet.dataRows, kept.length);
  const rows = await withCells(source, (database) => readRows(database, sheet, `WHERE ${isData(sheet)}`));
  return {
    name: sheet.name,
    columns: kept.map(([, field]) => field),
    rows: rows.map(({ cells }) => kept.map(([at, field]) => typedCell(cells[at], field))),
    notes: sheet.notes,
    isLossy: sheet.isLossy,
  };
}
