import type { RowQuery, Sheet, SheetRow, TableSeries } from "@/lib/contract/table";
import { type Database, selectRows } from "../sql/database";
import { trimmed } from "../sql/sql-text";
import { shortenCell } from "./cells";
import { fieldAt } from "./find-sheet";
import { naturalKey, rowFilter } from "./row-filter";
import { type IndexedSheet, isAmong, isData, readRows, withCells } from "./stored-cells";

const MAX_CELL_CHARACTERS = 10_000;
/** About one for each pixel of a wide plot. */
const PLOT_BUCKETS = 1000;

/** The rows at `offsets`, as the file has them. A row past the end is empty. */
export async function rowsAt(database: Database, sheet: Sheet, offsets: number[]): Promise<SheetRow[]> {
  const found = await readRows(database, sheet, `WHERE ${isAmong(offsets)}`);
  const byOffset = new Map(found.map((row) => [row.offset, row]));
  return offsets.map((offset) => byOffset.get(offset) ?? { offset, cells: [] });
}

export async function readTableRows({ offsets, ...source }: IndexedSheet & { offsets: number[] }) {
  const rows = await withCells(source, (database) => rowsAt(database, source.sheet, offsets));
  return rows.map(
    (row): SheetRow => ({ ...row, cells: row.cells.map((cell) => shortenCell(cell, MAX_CELL_CHARACTERS)) }),
  );
}

/** Selects the offsets of the rows that pass. Equal rows keep the file's order, and those without a value come last. */
export function orderSql(sheet: Sheet, { sort, ...query }: RowQuery): string {
  const passing = `FROM cells WHERE ${isData(sheet)} AND ${rowFilter(sheet, query)}`;
  if (!sort) return `SELECT line ${passing} ORDER BY line`;
  const direction = `${sort.descending ? "DESC" : "ASC"} NULLS LAST`;
  const field = fieldAt(sheet.fields, sort.column);
  if (field.type !== "text") return `SELECT line ${passing} ORDER BY v${sort.column} ${direction}, line`;
  if (field.amounts) return `SELECT line ${passing} ORDER BY u${sort.column}, v${sort.column} ${direction}, line`;
  // The key is slow to make, so each distinct text gets it once, however many rows hold it.
  return `WITH passing AS MATERIALIZED (SELECT line, t${sort.column} AS text ${passing}),
    keys AS (SELECT text, ${naturalKey(trimmed("text"))} AS key FROM (SELECT DISTINCT text FROM passing)),
    ranks AS (SELECT text, dense_rank() OVER (ORDER BY key)::INTEGER AS rank FROM keys WHERE key IS NOT NULL)
    SELECT line FROM passing LEFT JOIN ranks USING (text) ORDER BY rank ${direction}, line`;
}

/** The offsets of the rows of data that pass the query, in its order. */
export function orderTableRows({ sort, search, filters, ...source }: IndexedSheet & RowQuery): Promise<Uint32Array> {
  return withCells(source, async (database) => {
    const result = await database.run(orderSql(source.sheet, { sort, search, filters }));
    const order = new Uint32Array(result.rowCount);
    let next = 0;
    for await (const chunk of result) {
      const lines = chunk.getColumnVector(0);
      for (let row = 0, count = chunk.rowCount; row < count; row++) order[next++] = lines.getItem(row) as number;
    }
    return order;
  });
}

type PlotRequest = IndexedSheet & RowQuery & { x?: number; y: number[] };

/**
 * Lines through the rows that pass the query, in the file's order. Without `x`, against the row number. A line keeps
 * its ends, and the lowest and highest point of each stretch, so that no spike is lost.
 */
export function plotTable({ x, y, ...request }: PlotRequest): Promise<TableSeries[]> {
  const { sheet } = request;
  const valuesOf = (at: number) => (fieldAt(sheet.fields, at).type === "text" ? "NULL::DOUBLE" : `v${at}`);
  return withCells(request, async (database) => {
    const series: TableSeries[] = [];
    for (const at of y) {
      const sql = `WITH points AS MATERIALIZED (
          SELECT line, ${x === undefined ? "line + 1" : valuesOf(x)} AS x, ${valuesOf(at)} AS y FROM cells
          WHERE ${isData(sheet)} AND ${rowFilter(sheet, request)} AND x IS NOT NULL AND y IS NOT NULL),
        ends AS (SELECT min(line) AS first, max(line) AS last FROM points),
        kept AS (SELECT unnest([arg_min(line, y), arg_max(line, y), min(first), min(last)]) FROM points, ends
          GROUP BY (line - first) // ((last - first) // ${PLOT_BUCKETS} + 1))
        SELECT x, y FROM points WHERE line IN (FROM kept) ORDER BY line`;
      series.push({ name: fieldAt(sheet.fields, at).name, points: await selectRows<[number, number]>(database, sql) });
    }
    return series;
  });
}
