import type { Block } from "@/lib/contract/document-blocks";
import type { Found } from "./find-tables";
import type { TextItem } from "./survey-page";
import { isOnOneLine, runsOfLines } from "./text-lines";

/** Line by line in the order of the file, which is how most programs write a page, with each table where it starts. */
export function inFileOrder(items: TextItem[], found: Found[]): Block[] {
  const foundAt = new Map(found.flatMap((one) => one.items.map((item) => [item, one])));
  const pieces: (TextItem[][] | Found)[] = [];
  for (const item of items) {
    const [own, lines] = [foundAt.get(item), pieces.at(-1)];
    if (own) {
      if (!pieces.includes(own)) pieces.push(own);
    } else if (!Array.isArray(lines)) pieces.push([[item]]);
    else if (lines.at(-1)?.some((other) => isOnOneLine(other, item))) lines.at(-1)?.push(item);
    else lines.push([item]);
  }
  return pieces.map((piece) =>
    Array.isArray(piece) ? { type: "paragraph", runs: runsOfLines(piece, "\n") } : piece.block,
  );
}
