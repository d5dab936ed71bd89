import type { SheetCell, SheetLayout, SheetRow } from "@/lib/contract/table";
import { type Database, selectRows } from "../sql/database";
import { quoteText } from "../sql/sql-text";
import { numericValue } from "./cells";
import { type Tally, totalJudge, usuallyFilledColumns } from "./judge-total";
import { isAmong, isData, readRows } from "./stored-cells";
import { mentionsTotal, TOTAL_WORD } from "./total-words";

const MAX_JUDGED_ROWS = 5000;
const MAX_JUDGED_CELLS = 200_000;
const MAX_SUMMED_COLUMNS = 50;
const EDGE_ROWS = 12;
const KEY_COLUMNS = 3;
/** How far back the group of a subtotal may begin, in earlier subtotals and headings. */
const NESTED_GROUPS = 100;

const add = (a: Tally[], b: Tally[], sign = 1) =>
  a.map(({ sum, count }, at) => ({ sum: sum + sign * (b[at]?.sum ?? 0), count: count + sign * (b[at]?.count ?? 0) }));

/**
 * Every row of a small sheet. Of a large one: those at its edges, those whose label has a word for a total, and those
 * that lack one of the data's first keys. `isCut` when there were too many.
 */
async function readCandidates(database: Database, layout: SheetLayout, sample: SheetCell[][]) {
  const { dataStart, dataEnd, fields, columns } = layout;
  const isSmall = dataEnd - dataStart <= Math.min(MAX_JUDGED_ROWS, MAX_JUDGED_CELLS / columns);
  const firstText = fields.findIndex(({ type }) => type === "text");
  const worded = [...new Set([0, Math.max(0, firstText)])]
    .map(
      (at) =>
        `${fields[at]?.type === "text" ? "" : `v${at} IS NULL AND `}regexp_matches(t${at}, ${quoteText(TOTAL_WORD.source)}, 'i')`,
    )
    .join(" OR ");
  const gaps = usuallyFilledColumns(fields, sample)
    .slice(0, KEY_COLUMNS)
    .map(({ field, at }) => (field.type === "text" ? `coalesce(t${at}, '') = ''` : `v${at} IS NULL`));
  const edges = `line < ${dataStart + EDGE_ROWS} OR line >= ${dataEnd - EDGE_ROWS}`;
  const picked = isSmall ? "true" : [edges, worded, ...gaps].join(" OR ");
  const limit = Math.max(2 * EDGE_ROWS, Math.min(MAX_JUDGED_ROWS, Math.ceil(MAX_JUDGED_CELLS / columns)));
  const order = `(${edges}) DESC, coalesce(${worded}, false) DESC, line`;
  const clause = `WHERE ${isData(layout)} AND (${picked}) ORDER BY ${order} LIMIT ${limit + 1}`;
  const rows = await readRows(database, layout, clause);
  return { rows: rows.slice(0, limit), isCut: rows.length > limit };
}

/** The tallies of the other rows, by the index of the candidate that follows them. */
async function tallyBetween(database: Database, layout: SheetLayout, offsets: number[], summed: number[]) {
  const search = (from: number, to: number): string => {
    const middle = (from + to) >> 1;
    return from === to
      ? `${from}`
      : `CASE WHEN line < ${offsets[middle]} THEN ${search(from, middle)} ELSE ${search(middle + 1, to)} END`;
  };
  const sums = summed.map((at) => `coalesce(sum(v${at}), 0), count(v${at})::INTEGER`);
  const sql = `SELECT ${search(0, offsets.length)}, ${sums} FROM cells WHERE ${isData(layout)} AND NOT (${isAmong(offsets)}) GROUP BY 1`;
  const groups =
    offsets.length === layout.dataEnd - layout.dataStart ? [] : await selectRows<[number, ...number[]]>(database, sql);
  return new Map(
    groups.map(([next, ...figures]) => [
      next,
      summed.map((_, at) => ({ sum: figures[2 * at] ?? 0, count: figures[2 * at + 1] ?? 0 })),
    ]),
  );
}

/** The rows that add up others, wherever they stand, and those of which that is not sure. `isCut`: not all were judged. */
export async function findTotals(database: Database, layout: SheetLayout, sample: SheetRow[]) {
  const found = { total: [] as SheetRow[], maybe: [] as SheetRow[], isCut: false };
  const summed = [...layout.fields.entries()].filter(([, { type }]) => type === "number").slice(0, MAX_SUMMED_COLUMNS);
  if (summed.length === 0 || sample.length === 0) return found;
  const sampled = sample.map(({ cells }) => cells);
  const candidates = await readCandidates(database, layout, sampled);
  found.isCut = candidates.isCut;
  const rows = candidates.rows
    .sort((a, b) => a.offset - b.offset)
    .map((row) => {
      const values = summed.map(([at, field]) => numericValue(row.cells[at], field));
      return {
        ...row,
        values,
        tallies: values.map((value) => ({ sum: value ?? 0, count: value === undefined ? 0 : 1 })),
      };
    });
  const between = await tallyBetween(
    database,
    layout,
    rows.map(({ offset }) => offset),
    summed.map(([at]) => at),
  );
  const judge = totalJudge(layout.fields, sampled);
  const nothing = summed.map(() => ({ sum: 0, count: 0 }));
  const lastUnworded = rows.findLastIndex(({ cells }) => !mentionsTotal(cells));
  const others = rows.slice(1).filter(({ cells }) => !mentionsTotal(cells));
  const belowFirst = [...between.values(), ...others.map(({ tallies }) => tallies)].reduce(
    (a, b) => add(a, b),
    nothing,
  );

  let running = nothing;
  const groupStarts: Tally[][] = [];
  const sumsAbove = (row: SheetRow) => () => [
    running,
    ...groupStarts
      .slice(mentionsTotal(row.cells) ? -NESTED_GROUPS : -1)
      .reverse()
      .map((start) => add(running, start, -1)),
  ];
  for (const [index, row] of rows.entries()) {
    running = add(running, between.get(index) ?? nothing);
    const verdict =
      index === 0
        ? rows.length > 2 && judge({ ...row, isAtEdge: mentionsTotal(row.cells) }, () => [belowFirst])
        : judge({ ...row, isAtEdge: index >= lastUnworded }, sumsAbove(row));
    if (verdict) found[verdict].push(row);
    if (verdict === "total" || row.values.every((value) => value === undefined)) groupStarts.push(running);
    else running = add(running, row.tallies);
  }
  return found;
}
