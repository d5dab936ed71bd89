import type { Cell, Column, ColumnStatistics, RowQuery } from "@/lib/contract/table";
import { AppError } from "@/lib/errors";
import { cellText, columnLetters, sliceRows } from "./cells";
import { describeColumns } from "./describe-sheet";
import { orderRows, shorten } from "./query-table";
import { findSheet } from "./read-sheets";
import { typedCell } from "./read-table";
import { fieldAt, rowFilter } from "./row-filter";
import { type IndexedSheet, withTableIndex } from "./table-index";

const MAX_COLUMNS = 100;
const MAX_CELL_CHARACTERS = 2000;
const MAX_ROWS_CHARACTERS = 16_000;
const MAX_STATISTICS_CHARACTERS = 20_000;
const MAX_PREAMBLE_CHARACTERS = 3000;

export type TableSelectors = {
  sheet?: string | number;
  offset?: number;
  limit: number;
  columns?: string[];
  filter?: Record<string, string>;
  sortBy?: string;
  descending?: boolean;
};

/**
 * A bounded account of one sheet. `offset` counts rows from the top of the sheet, as `sheets[].rows` does; with a
 * filter or a sort, it counts the matching rows, and the statistics are theirs.
 */
export function summarizeTable({ indexPath, ...selectors }: { indexPath: string } & TableSelectors) {
  return withTableIndex(indexPath, (sheets) => {
    const sheet = findSheet(sheets, selectors.sheet);
    const chosen = selectors.columns?.map((name) => findColumn(sheet.fields, name)) ?? sheet.fields.map((_, at) => at);
    const query = toQuery(sheet.fields, selectors);
    const { statistics } = selectors.filter
      ? describeColumns(sheet.stored, sheet, rowFilter(sheet.fields, query ?? {}))
      : sheet;
    const shown = columnsThatFit(chosen, statistics);
    const tooWide = `Only the first ${shown.length} of ${chosen.length} columns are shown. Choose others with "columns", by name or letter.`;
    const preamble = sliceRows(sheet.stored, 0, sheet.headerRow ?? sheet.dataStart)
      .map((row) => row.map(cellText).filter(Boolean).join(", "))
      .filter(Boolean)
      .join("\n");
    return {
      sheets: sheets.map(({ name, rows, columns }) => ({ name, rows, columns })),
      sheet: sheet.name,
      header: shown.flatMap((at) => sheet.fields[at]?.name ?? []),
      headerOffset: sheet.headerRow,
      dataRows: sheet.dataRows,
      ...(preamble && { aboveHeader: shorten(preamble, MAX_PREAMBLE_CHARACTERS) }),
      notes: chosen.length > shown.length ? [...sheet.notes, tooWide] : sheet.notes,
      statistics: shown.flatMap((at) => statistics[at] ?? []),
      // Last, because a result is cut from its end for a model with a small context.
      ...readPage(sheet, shown, query, selectors),
    };
  });
}

function columnsThatFit(chosen: number[], statistics: ColumnStatistics[]): number[] {
  let characters = 0;
  return chosen.slice(0, MAX_COLUMNS).filter((at) => {
    characters += JSON.stringify(statistics[at]).length;
    return characters <= MAX_STATISTICS_CHARACTERS;
  });
}

function readPage(sheet: IndexedSheet, shown: number[], query: RowQuery | undefined, selectors: TableSelectors) {
  const cellCharacters = Math.min(MAX_CELL_CHARACTERS, Math.floor(MAX_ROWS_CHARACTERS / shown.length));
  const order = query && orderRows(sheet, query);
  const total = order?.length ?? sheet.rows;
  const offset = selectors.offset ?? (order ? 0 : sheet.dataStart);
  const rows: Cell[][] = [];
  let characters = 0;
  for (let at = offset; at < total && rows.length < selectors.limit && characters < MAX_ROWS_CHARACTERS; at++) {
    const stored = sheet.stored.at(order?.[at] ?? at) ?? [];
    const row = shown.map((index) => shorten(typedCell(stored[index], fieldAt(sheet.fields, index)), cellCharacters));
    characters += JSON.stringify(row).length;
    rows.push(row);
  }
  const end = offset + rows.length;
  const matches = order && { matchingRows: order.length, rowOffsets: [...order.subarray(offset, end)] };
  return { offset, rows, ...matches, nextOffset: end < total ? end : null };
}

function toQuery(fields: Column[], { filter = {}, sortBy, descending = false }: TableSelectors): RowQuery | undefined {
  const filters = Object.entries(filter).map(([name, test]) => [findColumn(fields, name), test]);
  if (!sortBy && filters.length === 0) return undefined;
  const sort = sortBy ? { column: findColumn(fields, sortBy), descending } : undefined;
  return { filters: Object.fromEntries(filters), sort };
}

/** By name, in any letter case, or else by letter. */
function findColumn(fields: Column[], name: string): number {
  const wanted = name.trim().toLowerCase();
  const named = fields.findIndex((field) => field.name.toLowerCase() === wanted);
  const index = named >= 0 ? named : fields.findIndex((_, at) => columnLetters(at).toLowerCase() === wanted);
  if (index >= 0) return index;
  const names = fields.slice(0, MAX_COLUMNS).map((field) => `"${field.name}"`);
  throw new AppError("invalid_request", `There is no column "${name}". The columns are ${names.join(", ")}.`);
}
