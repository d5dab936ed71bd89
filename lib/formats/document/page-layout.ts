import { type Picture, runsText, type TableBlock } from "./tree";

// Lengths are in points.
export const pageSizes = { a4: { width: 595.3, height: 841.9 }, letter: { width: 612, height: 792 } };
export const PAGE_MARGIN = 68;
export const INDENT = 20;
const CELL_PADDING = 5;
export const LOGO_BOX = { width: 150, height: 40 };
export const MAX_FIGURE_HEIGHT = 400;

/** Shrinks a picture into a box, and never enlarges it. */
export function fitPicture({ width, height }: Picture, box: { width: number; height: number }) {
  const scale = Math.min(0.75, box.width / width, box.height / height);
  return { width: width * scale, height: height * scale };
}

const sum = (values: number[]) => values.reduce((total, value) => total + value, 0);
const wideSigns = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Emoji_Presentation}]/gu;

/** A generous guess at the width of a text, in ems. */
export function estimateEms(text: string) {
  const wide = text.match(wideSigns)?.length ?? 0;
  const capitals = text.match(/[\p{Lu}mw@%]/gu)?.length ?? 0;
  return text.length * 0.6 + wide * 0.4 + capitals * 0.3;
}

/** In ems: `least` keeps a column's words whole, and `most` keeps each of its cells on one line. */
function measureColumn(table: TableBlock, column: number) {
  let least = 2;
  let most = 2;
  for (const row of table.rows) {
    const text = runsText(row[column] ?? []);
    // The header is bold, and a word processor may set it in a wider font than we name.
    const weight = row === table.rows[0] ? 1.15 : 1;
    most = Math.max(most, Math.min(40, weight * estimateEms(text)));
    for (const word of text.split(" ")) least = Math.max(least, Math.min(12, weight * estimateEms(word)));
  }
  return { least, most };
}

/** Shares `width` among the columns by their content, and makes the type smaller where words would have to break. */
export function layOutTable(table: TableBlock, width: number) {
  const columns = table.alignments.map((_, column) => measureColumn(table, column));
  const padding = columns.length > 10 ? CELL_PADDING / 2 : CELL_PADDING;
  const room = Math.max(width - columns.length * 2 * padding, columns.length * 6);
  const least = sum(columns.map((column) => column.least));
  const most = sum(columns.map((column) => column.most));
  const fontSize = Math.min(9.5, Math.max(6.5, Math.floor((room / least) * 2) / 2));
  const slack = most > least ? Math.min(1, Math.max(0, (room / fontSize - least) / (most - least))) : 0;
  const shares = columns.map((column) => column.least + slack * (column.most - column.least));
  return { fontSize, padding, widths: shares.map((share) => (share / sum(shares)) * room + 2 * padding) };
}
