import type { TextItem } from "./survey-page";
import { isOnOneLine } from "./text-lines";

/** In heights of the text. Lines are measured from top to top. */
const GAP = { betweenCells: 1.3, betweenNumbers: 0.7, afterBullet: 4, betweenLines: 2.7 };
const BULLET = /^[•◦▪●■–\uf0a7\uf0b7]$/;
const CURRENCY = /^\(?\p{Sc}$/u;
export const NUMBER = /^[^\p{L}]*\d[^\p{L}]*$/u;

export type Span = { left: number; right: number };
type Extent = Span & { top: number; bottom: number };
/** Text on one line with no wide gap in it. `size` is the height of its largest letters. */
export type Piece = Extent & { items: TextItem[]; text: string; size: number };
/** Lines that were drawn one under the other: a table's cell, or a paragraph. */
export type Stack = Extent & { lines: Piece[]; text: string; size: number };
export type Row = Stack[];

export const overlap = (a: Span, b: Span) => a.left < b.right && b.left < a.right;
export const itemsOf = (stacks: Stack[]) => stacks.flatMap(({ lines }) => lines.flatMap(({ items }) => items));
export const continuesSentence = ({ text }: { text: string }) => /^\p{Ll}/u.test(text);

/** Whether lines look like those of a paragraph, many of which start in mid-sentence. */
export const runsOn = (lines: { text: string }[]) =>
  lines.filter((line) => continuesSentence(line) && line.text.includes(" ")).length > 0.35 * lines.length;

export const extentOf = (parts: Extent[]): Extent => ({
  left: parts.reduce((least, { left }) => Math.min(least, left), Infinity),
  right: parts.reduce((most, { right }) => Math.max(most, right), -Infinity),
  top: parts.reduce((least, { top }) => Math.min(least, top), Infinity),
  bottom: parts.reduce((most, { bottom }) => Math.max(most, bottom), -Infinity),
});

const stackOf = (lines: Piece[]): Stack => ({
  ...extentOf(lines),
  lines,
  text: lines.map(({ text }) => text).join(" "),
  size: lines[0]?.size ?? 0,
});

function widestGap(piece: Piece, next: TextItem) {
  if (CURRENCY.test(piece.text) && NUMBER.test(next.text) && next.x > piece.left) return Infinity;
  if (BULLET.test(piece.text) && /\p{L}/u.test(next.text)) return GAP.afterBullet;
  return NUMBER.test(piece.text) && NUMBER.test(next.text) ? GAP.betweenNumbers : GAP.betweenCells;
}

/** Justified text in a narrow cell has wide spaces. They part no columns, since the next line or the last runs across. */
function isStretchedSpace(piece: Piece, next: TextItem, near: TextItem[]) {
  const isAcross = ({ x, y, width }: TextItem) =>
    x < piece.right && x + width > next.x && Math.abs(y - next.y) < 3.5 * next.height && x > piece.left - next.height;
  return /\p{L}$/u.test(piece.text) && continuesSentence(next) && next.x > piece.right && near.some(isAcross);
}

function joinPieces(items: TextItem[]): Piece[] {
  const pieces: Piece[] = [];
  for (const [at, item] of items.entries()) {
    const own = { left: item.x, right: item.x + item.width, top: item.y, bottom: item.y + item.height };
    const piece = pieces.at(-1);
    const size = Math.max(item.height, piece?.size ?? 0);
    const gap = piece ? Math.max(own.left - piece.right, piece.left - own.right) : Infinity;
    const isLevel = piece?.items.slice(-3).some((other) => isOnOneLine(other, item));
    const near = items.slice(Math.max(0, at - 6), at + 7);
    if (piece && isLevel && (gap < widestGap(piece, item) * size || isStretchedSpace(piece, item, near))) {
      const text = piece.text + (gap > 0.18 * size ? " " : "") + item.text;
      Object.assign(piece, extentOf([piece, own]), { text, size }).items.push(item);
    } else pieces.push({ ...own, items: [item], text: item.text, size: item.height });
  }
  return pieces;
}

/** The piece at `start` and those under it, for as long as they keep clear of the cells beside it. */
function takeStack(pieces: Piece[], start: number, row: Row): Stack {
  const first = pieces[start] as Piece;
  const neighbours = row.filter((cell) => first.top < cell.bottom && !overlap(cell, first));
  const lines = [first];
  for (let at = start + 1; at < pieces.length; at++) {
    const [above, piece] = [pieces[at - 1] as Piece, pieces[at] as Piece];
    const drop = (piece.top - above.top) / Math.min(piece.size, above.size);
    const isUnder = drop > 0.5 && drop < GAP.betweenLines && overlap(above, piece);
    if (!isUnder || neighbours.some((cell) => overlap(cell, piece))) break;
    lines.push(piece);
  }
  return stackOf(lines);
}

/** How many of a stack's first lines stand above the row that it shares with `next`, as a heading or an earlier row. */
function countLinesAbove({ lines, bottom, size }: Stack, next: Stack, others: Row) {
  const level = lines.findIndex((line) => line.bottom - 0.3 * size > next.top);
  if (level <= 0) return 0;
  const clear = lines.findLastIndex((line, at) => at < level && overlap(line, next)) + 1;
  if (clear === 0 && others.some((cell) => cell.bottom - 0.3 * size > next.top)) return 0;
  const isCentredFrom = ({ top }: Piece) => Math.abs(top + bottom - next.top - next.bottom) < 0.5 * size;
  const centred = lines.findIndex((line, at) => at >= clear && at < level && isCentredFrom(line));
  if (centred >= 0) return centred;
  const start = lines.findLastIndex((line, at) => at <= level && !continuesSentence(line));
  return start >= clear ? start : level;
}

/** Numbers or a form's labels under each other are rows, even if the file draws them as one cell. */
function splitInLines(row: Row): Row[] {
  const [longest] = row
    .map(({ lines }) => lines.filter(({ text }) => NUMBER.test(text) || text.endsWith(":")))
    .filter((starts, at) => starts.length > 1 && starts.length >= 0.7 * (row[at]?.lines.length ?? 0))
    .sort((a, b) => b.length - a.length);
  if (!longest || row.length < 2) return [row];
  const rowOf = (line: Piece) => longest.findLastIndex(({ top, size }) => line.top > top - 0.6 * size) + 1;
  const rows: Row[] = Array.from({ length: longest.length + 1 }, () => []);
  for (const { lines } of row) for (const [at, own] of Map.groupBy(lines, rowOf)) rows[at]?.push(stackOf(own));
  return rows.filter((cells) => cells.length > 0);
}

/**
 * A page's upright items as rows of cells, each from the left. This goes by the order of drawing, which tells a table
 * from columns of prose: programs draw a table row by row, and prose column by column.
 */
export function groupRows(items: TextItem[]): Row[] {
  const pieces = joinPieces(items);
  const rows: Row[] = [];
  for (let at = 0; at < pieces.length; ) {
    const row = rows.at(-1) ?? [];
    const stack = takeStack(pieces, at, row);
    at += stack.lines.length;
    const [others, last] = [row.slice(0, -1), row.at(-1)];
    const above = last ? countLinesAbove(last, stack, others) : 0;
    const beside = last && above > 0 ? [stackOf(last.lines.slice(above))] : row;
    const { top, bottom } = extentOf(beside);
    const isLevel = Math.min(bottom, stack.bottom) - Math.max(top, stack.top) > 0.3 * stack.size;
    if (!isLevel || beside.some((cell) => overlap(cell, stack))) rows.push([stack]);
    else if (last && above > 0)
      rows.splice(-1, 1, [...others, stackOf(last.lines.slice(0, above))], [...beside, stack]);
    else row.push(stack);
  }
  return rows.flatMap(splitInLines).map((row) => row.sort((a, b) => a.left - b.left));
}
