import type { Run } from "@/lib/contract/document-blocks";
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

/** The text of one line's items. What is smaller than the rest and off their baseline is raised or lowered. */
export function runsOfLine(line: TextItem[]): Run[] {
  const main = line.reduce((largest, item) => (item.height > largest.height ? item : largest));
  return line.flatMap((item, at) => {
    const before = line[at - 1];
    const rise = (main.y + main.height - item.y - item.height) / main.height;
    const isScript = item.height < 0.9 * main.height && Math.abs(rise) > 0.08;
    const run: Run = { text: item.text, role: isScript ? (rise > 0 ? "raised" : "lowered") : undefined };
    const isApart = before && Math.abs(item.x - before.x - before.width) > 0.18 * main.height;
    return isApart ? [{ text: " " }, run] : [run];
  });
}
