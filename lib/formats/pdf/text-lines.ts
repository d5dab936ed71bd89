import type { Run } from "@/lib/contract/document-blocks";
import { hasRightToLeft } from "../document/script";
import type { Box, TextItem } from "./survey-page";

export function turnUpright(box: Box, turns: number): Box {
  if (turns === 0) return box;
  return turnUpright({ x: box.y, y: -box.x - box.width, width: box.height, height: box.width }, turns - 1);
}

export const isOnOneLine = (a: Box, b: Box) =>
  Math.abs(a.y + a.height / 2 - b.y - b.height / 2) < 0.7 * Math.max(a.height, b.height);

/** From the top down, each from the left. The largest text founds a line, so that raised and lowered text joins it. */
export function groupInLines<Item extends Box>(items: Item[]): Item[][] {
  const lines: [Item, ...Item[]][] = [];
  for (const item of items.toSorted((a, b) => b.height - a.height)) {
    const line = lines.findLast(([first]) => isOnOneLine(first, item) && first.height < 3 * item.height);
    if (line) line.push(item);
    else lines.push([item]);
  }
  return lines.sort(([a], [b]) => a.y - b.y).map((line) => line.sort((a, b) => a.x - b.x));
}

export function isMostlyRightToLeft(items: { text: string }[]) {
  const letters = items.flatMap(({ text }) => text.match(/\p{L}/gu) ?? []);
  return letters.filter(hasRightToLeft).length * 2 > letters.length;
}

/** A line goes the way that most of its letters do, and a stretch in the other direction keeps its own. */
function inReadingOrder(line: TextItem[]): TextItem[] {
  if (!line.some(({ text }) => hasRightToLeft(text))) return line;
  const isFromRight = isMostlyRightToLeft(line);
  const items = line.toSorted((a, b) => (isFromRight ? b.x - a.x : a.x - b.x));
  const isAgainst = ({ text }: TextItem) =>
    isFromRight ? /[\p{L}\d]/u.test(text) && !hasRightToLeft(text) : hasRightToLeft(text);
  const isAlong = (item: TextItem) => !isAgainst(item) && /\p{L}/u.test(item.text);
  for (let start = 0; start < items.length; start++) {
    if (!isAgainst(items[start] as TextItem)) continue;
    const stop = items.findIndex((item, at) => at > start && isAlong(item));
    const end = items.findLastIndex((item, at) => (stop < 0 || at < stop) && isAgainst(item));
    items.splice(start, end + 1 - start, ...items.slice(start, end + 1).reverse());
    start = end;
  }
  return items;
}

/** The text of one line's items. What is smaller than the rest and off their baseline is raised or lowered. */
export function runsOfLine(line: TextItem[]): Run[] {
  const main = line.reduce((largest, item) => (item.height > largest.height ? item : largest));
  const ordered = inReadingOrder(line);
  const touches = (a: Box, b: Box) => {
    const gap = Math.max(a.x - b.x - b.width, b.x - a.x - a.width) / main.height;
    return gap <= 0.18 && gap > -1;
  };
  return ordered.flatMap((item, at) => {
    const before = ordered[at - 1];
    const rise = (main.y + main.height - item.y - item.height) / main.height;
    const isScript = item.height < 0.9 * main.height && Math.abs(rise) > 0.08;
    const run: Run = { text: item.text, role: isScript ? (rise > 0 ? "raised" : "lowered") : undefined };
    return before && !touches(before, item) ? [{ text: " " }, run] : [run];
  });
}

/** Lines with `between` them, except where a word is broken at a hyphen. */
export function runsOfLines(lines: TextItem[][], between: " " | "\n"): Run[] {
  const runs: Run[] = [];
  for (const line of lines.map(runsOfLine)) {
    const last = runs.at(-1);
    const end = (runs.at(-2)?.text ?? "") + last?.text;
    if (last && /\p{Ll}-$/u.test(end) && /^\p{Ll}/u.test(line[0]?.text ?? "")) last.text = last.text.slice(0, -1);
    else if (last) runs.push({ text: between });
    runs.push(...line);
  }
  return runs;
}
