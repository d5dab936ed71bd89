import {
  type Cell,
  type Column,
  type ColumnStatistics,
  isStyled,
  type RowQuery,
  type Sheet,
  type SheetRow,
} from "@/lib/contract/table";
import { type Database, selectRows } from "../sql/database";
import { cellText, shorten, shortenCell, typedCell } from "./cells";
import { describeColumns, toStatistics } from "./describe-columns";
import { fieldAt, findColumn } from "./find-sheet";
import { orderSql, rowsAt } from "./query-table";
import { rowFilter } from "./row-filter";
import { type IndexedSheet, readRows, upTo, withCells } from "./stored-cells";

const MAX_COLUMNS = 100;
const MAX_CELL_CHARACTERS = 2000;
const MAX_ROWS_CHARACTERS = 16_000;
const MAX_STATISTICS_CHARACTERS = 20_000;
const MAX_PREAMBLE_CHARACTERS = 3000;

export type TableSelectors = {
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
export function summarizeTable(request: IndexedSheet & TableSelectors) {
  const { sheet } = request;
  return withCells(request, async (database) => {
    const chosen = request.columns?.map((name) => findColumn(sheet.fields, name)) ?? upTo(sheet.fields.length);
    const query = toQuery(sheet.fields, request);
    const matching = request.filter ? await describeColumns(database, sheet, rowFilter(sheet, query ?? {})) : undefined;
    const statistics = matching?.columns.map(toStatistics) ?? sheet.statistics;
    const shown = columnsThatFit(chosen, statistics);
    const tooWide = `Only the first ${shown.length} of ${chosen.length} columns are shown. Choose others with \`columns\`, by name or letter.`;
    const top = sheet.headerRow ?? sheet.dataStart;
    const preamble = (top > 0 ? await readRows(database, sheet, `WHERE line < ${top} AND NOT blank`) : [])
      .map(({ cells }) => cells.map(cellText).filter(Boolean).join(", "))
      .join("\n");
    const total = query ? (matching ?? sheet).dataRows : sheet.rows;
    const offset = request.offset ?? (query ? 0 : sheet.dataStart);
    const page = toPage(
      await readPage(database, sheet, query, offset, Math.min(request.limit, total - offset)),
      sheet,
      shown,
    );
    const end = offset + page.rows.length;
    return {
      sheet: sheet.name,
      header: shown.flatMap((at) => sheet.fields[at]?.name ?? []),
      headerOffset: sheet.headerRow,
      dataRows: sheet.dataRows,
      ...(preamble && { aboveHeader: shorten(preamble, MAX_PREAMBLE_CHARACTERS) }),
      notes: chosen.length > shown.length ? [...sheet.notes, tooWide] : sheet.notes,
      ...(sheet.choices.length > 0 && { choices: sheet.choices.slice(0, 10) }),
      statistics: shown.flatMap((at) => statistics[at] ?? []),
      // Last, because a result is cut from its end for a model with a small context.
      offset,
      rows: page.rows,
      ...(page.shownAs.length > 0 && { shownAs: page.shownAs }),
      ...(page.hidden.length > 0 && { hiddenRowOffsets: page.hidden }),
      ...(query && { matchingRows: total, rowOffsets: page.offsets }),
      nextOffset: end < total ? end : null,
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

async function readPage(database: Database, sheet: Sheet, query: RowQuery | undefined, offset: number, count: number) {
  if (count <= 0) return [];
  const offsets = query
    ? (await selectRows<[number]>(database, `${orderSql(sheet, query)} LIMIT ${count} OFFSET ${offset}`)).flat()
    : upTo(count).map((at) => offset + at);
  return rowsAt(database, sheet, offsets);
}

/** `rows` has exact values. `shownAs` has the columns whose format says more than digits do, such as `4.5%`. */
function toPage(read: SheetRow[], sheet: Sheet, shown: number[]) {
  const cellCharacters = Math.min(MAX_CELL_CHARACTERS, Math.floor(MAX_ROWS_CHARACTERS / shown.length));
  const saysMore = (at: number) =>
    sheet.fields[at]?.type === "number" &&
    read.some(({ cells }) => isStyled(cells[at]) && /[^-\d.,() ]/.test(cellText(cells[at])));
  const styled = shown.filter(saysMore);
  const rows: Cell[][] = [];
  let characters = 0;
  for (const { cells } of read) {
    if (characters >= MAX_ROWS_CHARACTERS) break;
    const row = shown.map((at) => shortenCell(typedCell(cells[at], fieldAt(sheet.fields, at)), cellCharacters));
    characters += JSON.stringify([row, styled.map((at) => cellText(cells[at]))]).length;
    rows.push(row);
  }
  const kept = read.slice(0, rows.length);
  return {
    rows,
    shownAs: styled.map((at) => ({
      column: sheet.fields[at]?.name,
      cells: kept.map(({ cells }) => cellText(cells[at])),
    })),
    hidden: kept.filter(({ hidden }) => hidden).map(({ offset }) => offset),
    offsets: kept.map(({ offset }) => offset),
  };
}

function toQuery(fields: Column[], { filter = {}, sortBy, descending = false }: TableSelectors): RowQuery | undefined {
  const filters = Object.entries(filter).map(([name, test]) => [findColumn(fields, name), test]);
  if (!sortBy && filters.length === 0) return undefined;
  const sort = sortBy ? { column: findColumn(fields, sortBy), descending } : undefined;
  return { filters: Object.fromEntries(filters), sort };
}
