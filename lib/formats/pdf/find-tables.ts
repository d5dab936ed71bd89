import type { Block } from "@/lib/contract/document-blocks";
import {
  continuesSentence,
  extentOf,
  groupRows,
  itemsOf,
  NUMBER,
  overlap,
  type Row,
  runsOn,
  type Span,
  type Stack,
} from "./group-rows";
import type { TextItem } from "./survey-page";
import { findColumns, toCells } from "./table-columns";
import { groupInLines, isMostlyRightToLeft, runsOfLines } from "./text-lines";

/** In heights of the text. */
const GAP = { betweenRows: 4, betweenTables: 1.8 };
/** Taller cells than this, on average, are columns of prose. */
const MAX_LINES_IN_CELL = 10;
/** Any single sign may be a bullet. */
export const CLAUSE_NUMBER = /^(\(?(\d{1,3}|\p{L}|[ivxIVX]{1,5})[.)]|\d{1,3}(\.\d{1,3})*\.?|.)$/u;
const FORMULA = /[=⇒→∂∑∏∫∈⊆\p{Co}]|^[()[\]{}]$/u;

/** A table or a numbered clause, with the cells and the items that it was made from. */
export type Found = { block: Block; cells: Stack[]; items: TextItem[] };

const share = <Part>(parts: Part[], holds: (part: Part) => unknown) => parts.filter(holds).length / (parts.length || 1);
const isNumber = ({ text }: Stack) => NUMBER.test(text);

/** The number and the text, if that is all that a row holds. */
function asClause(row: Row) {
  const [number, text] = isMostlyRightToLeft(row) ? row.toReversed() : row;
  const isClause = row.length === 2 && number && text && CLAUSE_NUMBER.test(number.text) && /\p{L}{3}/u.test(text.text);
  return isClause ? [number, text] : undefined;
}

const isAligned = (a: Stack, b: Stack) =>
  [a.left - b.left, a.right - b.right, (a.left + a.right - b.left - b.right) / 2].some(
    (offset) => Math.abs(offset) < 0.4 * a.size,
  );
const reachesAcross = (row: Row, other: Row) =>
  row.some((cell) => other.filter((under) => overlap(under, cell)).length > 1);

function belongsTo(band: Row[], row: Row, next: Row = []) {
  const [last, own] = [extentOf(band.at(-1) ?? []), extentOf(row)];
  const gap = (own.top - last.bottom) / (row[0]?.size ?? 1);
  if (own.top < last.top || gap > GAP.betweenRows || !overlap(own, extentOf(band.slice(-9).flat()))) return false;
  const recent = band.slice(-30).filter((cells) => cells.length > 1);
  const full = recent.at(-1) ?? [];
  const isAcross = recent.some((cells) => reachesAcross(row, cells));
  const linesUp = (cell: Stack) => recent.some((cells) => cells.some((above) => isAligned(cell, above)));
  if (asClause(row)) return !isAcross && row.every(linesUp);
  if (row.length > 1) {
    const clashes = (reachesAcross(row, full) || reachesAcross(full, row)) && share(row, linesUp) < 0.7;
    return gap < GAP.betweenTables || recent.length < 2 || !clashes;
  }
  // A line across the columns, such as the name of a section, stays in a table that goes on under it.
  const goesOn = next.length > 2 && next.every(linesUp);
  return !isAcross || (goesOn && row[0]?.lines.length === 1 && gap < GAP.betweenTables);
}

/** Runs of rows with several cells. A lone cell that keeps to one column, as wrapped text does, does not end a run. */
function findBands(rows: Row[]): Row[][] {
  const bands: Row[][] = [];
  let band: Row[] | undefined;
  for (const [at, row] of rows.entries()) {
    if (band && belongsTo(band, row, rows[at + 1])) band.push(row);
    else if (row.length === 1 || asClause(row)) band = undefined;
    else {
      band = [row];
      bands.push(band);
    }
  }
  const isWrapped = ([cell]: Row) => cell?.lines.length === 1 && continuesSentence(cell);
  return bands.map((rows) => rows.slice(0, rows.findLastIndex((cells) => cells.length > 1 || isWrapped(cells)) + 1));
}

function isTable(band: Row[], spans: Span[]) {
  const columns = spans.length;
  const full = band.filter((row) => row.length > 1);
  const cells = band.flat();
  if (full.length < 2 || columns < 2 || cells.flatMap(({ lines }) => lines).length > MAX_LINES_IN_CELL * cells.length)
    return false;
  // The parts of a formula and the labels of a plot line up too, but loosely.
  if (
    share(cells, ({ text }) => FORMULA.test(text) && !/\p{L}{4}/u.test(text)) > 0.1 ||
    cells.length < 0.45 * full.length * columns
  )
    return false;
  // The first column may be a list's numbers.
  const values = full.flatMap((row) => row.slice(1));
  if (values.filter(isNumber).length >= Math.max(2, values.length / 4)) return true;

  const linesUp = full.flatMap((row, at) => {
    const near = full.slice(Math.max(0, at - 5), at + 6).flat();
    return row.map((cell) => near.some((other) => other !== cell && isAligned(cell, other)));
  });
  // Columns of prose may be drawn a line of each at a time, as OCR does. Their lines start in mid-sentence.
  const isProse = (span: Span) => runsOn(cells.filter((cell) => overlap(cell, span)));
  return share(linesUp, Boolean) >= 0.75 && !spans.every(isProse);
}

/** The tables and the numbered clauses among a page's upright items, known by their alignment alone. */
export function findTables(items: TextItem[]): Found[] {
  const rows = groupRows(items);
  const taken = new Set<Row>();
  const tables = findBands(rows).flatMap((band): Found[] => {
    const columns = findColumns(band);
    if (!isTable(band, columns)) return [];
    for (const row of band) taken.add(row);
    const cells = band.flat();
    return [{ block: { type: "table", rows: toCells(band, columns) }, cells, items: itemsOf(cells) }];
  });
  const clauses = rows.flatMap((row): Found[] => {
    const cells = taken.has(row) ? undefined : asClause(row);
    if (!cells) return [];
    const lines = cells.flatMap((cell) => cell.lines.map((line) => line.items));
    return [{ block: { type: "paragraph", runs: runsOfLines(lines, " ") }, cells, items: lines.flat() }];
  });
  return [...tables, ...clauses];
}

/** The tables among items whose order says nothing, as in a scan. Paragraphs beside a table are kept out of it. */
export function findTablesByPosition(items: TextItem[]): Found[] {
  const isParagraph = ({ lines, text }: Stack) => lines.length > 3 && text.length > 35 * lines.length;
  const rest = itemsOf(groupRows(items).flatMap((row) => row.filter((stack) => !isParagraph(stack))));
  return findTables(groupInLines(rest).flat()).filter(({ block }) => block.type === "table");
}
