import type { Cell } from "@/lib/contract/document-blocks";
import type { TextItem } from "./survey-page";
import { groupInLines, runsOfLine } from "./text-lines";

/** In heights of the text. */
const GAP = { betweenCells: 1.3, afterMarker: 4, betweenRows: 3 };
/** A table is drawn in one go. Text that is drawn this many items later belongs to the column beside it. */
const MAX_ORDER_GAP = 25;
const LIST_MARKER = /^(\(?\w{1,3}[.)]|[•◦▪\uf0b7])$/;
const FORMULA = /[=⇒→∂∑∏∫∈⊆\p{Co}]|^[()[\]{}]$/u;
const NUMBER = /^[^\p{L}]*\d[^\p{L}]*$/u;

/** `order` is its place in the file. */
type Item = TextItem & { order: number };
type Span = { left: number; right: number };
type Found = Span & { items: Item[] };
type Band = { rows: Found[][]; bottom: number; lastOrder: number };

export type FoundTable = { items: TextItem[]; rows: Cell[][] };

const overlap = (a: Span, b: Span) => a.left < b.right && b.left < a.right;
const textOf = ({ items }: Found) => items.map(({ text }) => text).join("");

/** A line as rows of cells: one row, or one for each column of the page. */
function splitLine(line: Item[]): Found[][] {
  const rows: Found[][] = [];
  for (const [at, item] of line.entries()) {
    const before = line[at - 1];
    const [row, cell] = [rows.at(-1), rows.at(-1)?.at(-1)];
    const own = { left: item.x, right: item.x + item.width, items: [item] };
    const gap = row?.length === 1 && cell && LIST_MARKER.test(textOf(cell)) ? GAP.afterMarker : GAP.betweenCells;
    if (before && cell && item.x - cell.right < gap * Math.max(item.height, before.height)) {
      cell.items.push(item);
      cell.right = Math.max(cell.right, own.right);
    } else if (before && row && Math.abs(item.order - before.order) <= MAX_ORDER_GAP) row.push(own);
    else rows.push([own]);
  }
  return rows;
}

/** Runs of rows with several cells. A lone cell that keeps to one column, as wrapped text does, does not end a run. */
function findBands(rows: Found[][]): Found[][][] {
  const bands: Band[] = [];
  for (const row of rows) {
    const items = row.flatMap((cell) => cell.items);
    const [{ y, height, order }, lone] = [items[0] as Item, row.length === 1 ? row[0] : undefined];
    const band = bands.findLast(
      ({ bottom, lastOrder }) => y - bottom < GAP.betweenRows * height && Math.abs(order - lastOrder) <= MAX_ORDER_GAP,
    );
    const reach = { bottom: y + height, lastOrder: items.at(-1)?.order ?? order };
    const isAcross = lone && band?.rows.some((cells) => cells.filter((cell) => overlap(cell, lone)).length > 1);
    if (band && isAcross) band.bottom = -Infinity;
    else if (band) Object.assign(band, reach).rows.push(row);
    else if (!lone) bands.push({ rows: [row], ...reach });
  }
  return bands.map(({ rows }) => rows.slice(0, rows.findLastIndex((cells) => cells.length > 1) + 1));
}

/** The fullest rows say where the columns are. A heading need not stand right over its numbers. */
function findColumns([head = [], ...body]: Found[][]): Span[] {
  const columns: Span[] = [];
  const add = (cell: Span) => {
    const [only, another] = columns.filter((column) => overlap(column, cell));
    if (!only) columns.push({ left: cell.left, right: cell.right });
    else if (!another)
      Object.assign(only, { left: Math.min(only.left, cell.left), right: Math.max(only.right, cell.right) });
  };
  for (const cell of body.toSorted((a, b) => b.length - a.length).flat()) add(cell);
  const isShifted = head.length === columns.length && head.some((cell) => !columns.some((one) => overlap(one, cell)));
  const sorted = () => columns.sort((a, b) => a.left - b.left);
  if (isShifted && head.every((cell, at) => placeOf(cell, sorted()) === at)) return columns;
  for (const cell of head) add(cell);
  return sorted();
}

function placeOf(cell: Span, columns: Span[]) {
  const distances = columns.map(({ left, right }) => Math.max(left - cell.right, cell.left - right, 0));
  return distances.indexOf(Math.min(...distances));
}

function toRows(band: Found[][], columns: Span[]): Cell[][] {
  const rows: Cell[][] = [];
  for (const found of band) {
    const isWrapped = found.every((cell) => /^\p{Ll}/u.test(textOf(cell))) && found.length === 1;
    const row = (isWrapped && rows.pop()) || [];
    for (const cell of found) {
      const column = placeOf(cell, columns);
      const runs = runsOfLine(cell.items);
      const [shared] = row.find((other) => other.column === column)?.blocks ?? [];
      if (shared?.type === "paragraph") shared.runs.push({ text: " " }, ...runs);
      else row.push({ column, blocks: [{ type: "paragraph", runs }] });
    }
    rows.push(row.sort((a, b) => a.column - b.column));
  }
  return rows;
}

/** The tables of numbers among a page's upright items, known by their alignment alone. */
export function findTables(items: TextItem[]): FoundTable[] {
  const lines = groupInLines(items.map((item, order) => ({ ...item, order })));
  return findBands(lines.flatMap(splitLine)).flatMap((band) => {
    // The first column may be a list's numbers.
    const values = band.flatMap((row) => row.slice(1));
    const numbers = values.filter((cell) => NUMBER.test(textOf(cell))).length;
    if (band.filter((row) => row.length > 1).length < 2 || numbers < Math.max(2, values.length / 4)) return [];
    const cells = band.flat();
    const columns = findColumns(band);
    // The parts of a formula and the labels of a plot line up too, but loosely.
    const isFormula = cells.filter((cell) => FORMULA.test(textOf(cell))).length > cells.length / 10;
    if (isFormula || cells.length < 0.45 * band.length * columns.length) return [];
    const own = cells.flatMap((cell) => cell.items.map(({ order }) => items[order] as TextItem));
    return [{ items: own, rows: toRows(band, columns) }];
  });
}
