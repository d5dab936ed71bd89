import { type Block, blocksText, type Run, type TextRun } from "../document/tree";
import { measureEms } from "../fonts";
import type { Box } from "./slide-layout";

/** One paragraph of a text box. `depth` is set for the items of a list, from 0. */
export type Line = { runs: TextRun[]; depth?: number; marker?: "bullet" | number; isCode?: boolean };

const LINE_HEIGHT = 1.25;
export const PARAGRAPH_GAP = 0.45;
export const INDENT = 26;
const CODE_SCALE = 0.75;
const WORDS =
  /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]|[^\s\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]{1,40}\s*|\s+/gu;

export const plainRun = (text: string): TextRun => ({ type: "text", text });
export const fontSizeOf = (line: Line, size: number) => (line.isCode ? Math.round(size * CODE_SCALE) : size);

export const toTextRuns = (runs: Run[]): TextRun[] =>
  runs.map((run) => {
    if (run.type === "formula") return { ...plainRun(run.tex), code: true };
    if (run.type === "note") return plainRun(`[${run.number}]`);
    return run.type === "text" ? run : plainRun(" ");
  });

/** The paragraphs of a block that is neither a table nor a figure. */
export function linesOf(block: Block, depth?: number): Line[] {
  switch (block.type) {
    case "paragraph":
      return [{ runs: toTextRuns(block.runs), depth }];
    case "heading":
      return [{ runs: toTextRuns(block.runs).map((run) => ({ ...run, bold: true })), depth }];
    case "quote":
      return block.blocks
        .flatMap((inner) => linesOf(inner, depth))
        .map((line) => ({ ...line, runs: line.runs.map((run) => ({ ...run, italic: true })) }));
    case "list":
      return block.items.flatMap(({ blocks, checked }, index) => {
        const inner = Math.min(4, (depth ?? -1) + 1);
        const [first = { runs: [] }, ...rest] = blocks.flatMap((one) => linesOf(one, inner));
        const box = checked === undefined ? [] : [plainRun(checked ? "☑ " : "☐ ")];
        const marker = block.start === undefined ? ("bullet" as const) : block.start + index;
        return [{ ...first, runs: [...box, ...first.runs], depth: first.depth ?? inner, marker }, ...rest];
      });
    case "code":
    case "formula":
      return (block.type === "code" ? block.text : block.tex).split("\n").map((text) => ({
        runs: [{ ...plainRun(text.replaceAll("\t", "    ") || " "), code: true }],
        isCode: true,
        depth,
      }));
    case "rule":
      return [];
    default:
      return [{ runs: [plainRun(blocksText([block]))], depth }];
  }
}

/** The runs, wrapped into rows. Our font is a little wider than Arial, which leaves room for the reader's own. */
function wrap(runs: TextRun[], size: number, width: number): TextRun[][] {
  const rows: TextRun[][] = [[]];
  let used = 0;
  for (const run of runs) {
    for (const word of run.text.match(WORDS) ?? []) {
      const ems = measureEms(word) * (run.bold ? 1.08 : 1);
      const wordWidth = size * (run.code ? Math.max(ems, word.length * 0.61) : ems);
      if (used > 0 && used + wordWidth > width) {
        rows.push([]);
        used = 0;
      }
      rows.at(-1)?.push({ ...run, text: word });
      for (used += wordWidth; used > width + size; used -= Math.max(width, size)) rows.push([]);
    }
  }
  return rows;
}

const rowsOf = (line: Line, size: number, width: number) =>
  wrap(line.runs, fontSizeOf(line, size), width - (line.depth === undefined ? 0 : (line.depth + 1) * INDENT * 1.2));

export function heightOf(lines: Line[], size: number, width: number) {
  const heights = lines.map(
    (line) =>
      fontSizeOf(line, size) * (rowsOf(line, size, width).length * LINE_HEIGHT + (line.isCode ? 0 : PARAGRAPH_GAP)),
  );
  return heights.reduce((sum, height) => sum + height, 0);
}

/** The first of `sizes` at which the lines fit the box. */
export const sizeToFit = (lines: Line[], sizes: number[], box: Pick<Box, "w" | "h">) =>
  sizes.find((size) => heightOf(lines, size, box.w) <= box.h);

/** Deals the lines out over as few boxes as they need, evenly. A paragraph is parted only when it is taller than a box. */
export function paginate(lines: Line[], size: number, box: Box): Line[][] {
  const maxRows = Math.floor(box.h / size / LINE_HEIGHT) - 1;
  const parts = lines.flatMap((line) => {
    const rows = rowsOf(line, size, box.w);
    if (rows.length <= maxRows) return [line];
    return Array.from({ length: Math.ceil(rows.length / maxRows) }, (_, part) => ({
      ...line,
      marker: part === 0 ? line.marker : undefined,
      runs: rows.slice(part * maxRows, (part + 1) * maxRows).flat(),
    }));
  });
  return fillPages(parts, (line) => heightOf([line], size, box.w), box.h);
}

/** Keeps the order, and avoids a last page that holds only a leftover. */
export function fillPages<Item>(items: Item[], measure: (item: Item) => number, room: number): Item[][] {
  const measured = items.map((item) => ({ item, height: measure(item) }));
  function fill(limit: number) {
    const pages: Item[][] = [];
    let used = Number.POSITIVE_INFINITY;
    for (const { item, height } of measured) {
      if (used + height > limit) {
        pages.push([]);
        used = 0;
      }
      pages.at(-1)?.push(item);
      used += height;
    }
    return pages;
  }
  const fullest = fill(room);
  return (
    [0.6, 0.7, 0.8, 0.9].map((share) => fill(room * share)).find((pages) => pages.length === fullest.length) ?? fullest
  );
}
