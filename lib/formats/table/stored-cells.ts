import { isStyled, type Sheet, type SheetCell, type SheetLayout, type SheetRow } from "@/lib/contract/table";
import { type Database, selectRows, withDatabase } from "../sql/database";
import { quoteText } from "../sql/sql-text";

// A sheet's index is a Parquet file with a row for each of the sheet's, which queries know as `cells`:
//   line, blank, hidden the row's offset, whether it holds nothing, and whether the workbook hides it
//   t0, t1, …           each cell's text, as a person sees it
//   x0, x1, …           in a workbook: the exact value in JSON, with its format, where the text is not all of it
//   v0, v1, …           in a column of numbers, amounts or dates: the number, or milliseconds since 1970
//   u0, u1, …           in a column of amounts in several units: the unit
//   n0, n1, …           from Parquet or JSON Lines: the value in its own type

/** A sheet with its Parquet file. Work that outgrows memory spills into the folder `spillPath`. */
export type IndexedSheet = { sheet: Sheet; indexPath: string; spillPath?: string };

export const parquetSql = (path: string) => `read_parquet(${quoteText(path)}, hive_partitioning = false)`;

/** While a row group is written, all its cells and a dictionary for each column are held in memory. */
export function parquetOptions(columns: number): string {
  const rows = Math.max(2048, Math.min(122_880, Math.floor(2_000_000 / (columns || 1))));
  const dictionaryBytes = Math.min(2 ** 20, Math.floor(2 ** 26 / (columns || 1)));
  return `FORMAT parquet, PARQUET_VERSION v2, ROW_GROUP_SIZE ${rows}, WRITE_BLOOM_FILTER false,
    DICTIONARY_SIZE_LIMIT ${rows >> 4}, STRING_DICTIONARY_PAGE_SIZE_LIMIT ${dictionaryBytes}`;
}

export const viewCells = (database: Database, indexPath: string) =>
  database.run(`CREATE OR REPLACE VIEW cells AS FROM ${parquetSql(indexPath)}`);

export function withCells<Result>(
  { indexPath, spillPath }: IndexedSheet,
  use: (database: Database) => Promise<Result>,
) {
  return withDatabase({ spillFolder: spillPath }, async (database) => {
    await viewCells(database, indexPath);
    return use(database);
  });
}

type CellShape = Pick<SheetLayout, "columns" | "hasValues">;

export const upTo = (length: number) => Array.from({ length }, (_, index) => index);

export function encodeCell(cell: SheetCell): [text: string | null, exact: string | null] {
  if (cell === null || typeof cell === "string") return [cell, null];
  if (isStyled(cell)) return [cell.text, JSON.stringify([cell.value, cell.numberFormat])];
  return [String(cell), String(cell)];
}

export function decodeCell(text: string | null, exact: string | null | undefined): SheetCell {
  if (!exact) return text;
  const value = JSON.parse(exact);
  return Array.isArray(value) ? { value: value[0], text: text ?? "", numberFormat: value[1] } : value;
}

/** The rows of `cells` that a `WHERE …` clause picks, in its order. Each ends at its last cell. */
export async function readRows(database: Database, { columns, hasValues }: CellShape, clause: string) {
  const names = upTo(columns).flatMap((at) => (hasValues ? [`t${at}`, `x${at}`] : `t${at}`));
  const sql = `SELECT ${["line", "hidden", ...names]} FROM cells ${clause}`;
  const rows = await selectRows<[number, boolean, ...(string | null)[]]>(database, sql);
  return rows.map(([offset, hidden, ...stored]): SheetRow => {
    const cells = hasValues
      ? upTo(columns).map((at) => decodeCell(stored[2 * at] ?? null, stored[2 * at + 1]))
      : stored;
    cells.length = cells.findLastIndex((cell) => cell !== null) + 1;
    return { offset, cells, ...(hidden && { hidden }) };
  });
}

export const isAmong = (offsets: number[]) => (offsets.length > 0 ? `line IN (${offsets})` : "false");

/** The condition for the rows of data: no title, header, blank row or total. */
export function isData({ dataStart, dataEnd, totalRows }: Pick<SheetLayout, "dataStart" | "dataEnd" | "totalRows">) {
  return `line >= ${dataStart} AND line < ${dataEnd} AND NOT blank AND NOT (${isAmong(totalRows)})`;
}
