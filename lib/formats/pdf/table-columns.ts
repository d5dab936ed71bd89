import type { Cell } from "@/lib/contract/document-blocks";
import { continuesSentence, extentOf, NUMBER, overlap, type Row, type Span, type Stack } from "./group-rows";
import type { TextItem } from "./survey-page";
import { runsOfLines } from "./text-lines";

/** The fullest rows say where the columns are. A heading need not stand right over its numbers. */
export function findColumns([head = [], ...body]: Row[]): Span[] {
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

/** A cell's lines by column. Cells that nearly touch were taken for one, and part where the file starts a new item. */
function linesByColumn(cell: Stack, columns: Span[]): [number, TextItem[][]][] {
  const lines = cell.lines.map(({ items }) => items);
  const spanOf = ({ x, width }: TextItem) => ({ left: x, right: x + width });
  const keepsToOne = (item: TextItem) => columns.filter((column) => overlap(column, spanOf(item))).length === 1;
  if (!lines.flat().every(keepsToOne)) return [[placeOf(cell, columns), lines]];
  const parts = lines.flatMap((line) => [...Map.groupBy(line, (item) => placeOf(spanOf(item), columns))]);
  return parts.map(([column, items]) => [column, [items]]);
}

/** Puts each cell in its column. A line that only carries on the cells above it joins their row. */
export function toCells(band: Row[], columns: Span[]): Cell[][] {
  const rows: Map<number, TextItem[][]>[] = [];
  for (const [at, found] of band.entries()) {
    const placed = found.flatMap((cell) => linesByColumn(cell, columns));
    const above = rows.at(-1);
    const isUnderAnother = (cell: Stack) => NUMBER.test(cell.text) && above?.has(placeOf(cell, columns));
    const isShort = found.length === 1 || found.length < (above?.size ?? 0);
    const isClose = found.every(({ top, size }) => band[at - 1]?.some(({ bottom }) => top - bottom < size));
    const carriesOn = found.every(continuesSentence);
    // Cells that are centred on a taller one stand half a line lower.
    const isStaggered = extentOf(found).top < extentOf(band[at - 1] ?? []).bottom - 1 && !found.some(isUnderAnother);
    const isWrapped =
      above && (isStaggered || (isShort && isClose && carriesOn && placed.every(([column]) => above.has(column))));
    const row = isWrapped ? above : new Map<number, TextItem[][]>();
    for (const [column, lines] of placed) row.set(column, [...(row.get(column) ?? []), ...lines]);
    if (!isWrapped) rows.push(row);
  }
  return rows.map((row) =>
    [...row]
      .sort(([a], [b]) => a - b)
      .map(([column, lines]) => ({ column, blocks: [{ type: "paragraph", runs: runsOfLines(lines, " ") }] })),
  );
}
