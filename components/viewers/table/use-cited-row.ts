import { useEffect, useState } from "react";
import { request } from "@/lib/client/api";
import type { CitedPlace } from "@/lib/client/cited-place";
import type { ViewerSource } from "@/lib/client/viewer-host";
import { useShownPlace } from "../parts/shown-place";

const MAX_CELLS = 4;

export type CitedRow = { sheet: number; offset: number };

/** The most telling cells of the passage's line with the most matching words. The first has one of those words. */
function cellsToFind({ text = "", marks = [] }: Pick<CitedPlace, "text" | "marks">) {
  const lines = [...text.matchAll(/.+/g)].map(({ 0: line, index }) => {
    const own = marks.filter(({ start }) => start >= index && start < index + line.length);
    return { line, words: [...new Set(own.map(({ start, end }) => text.slice(start, end)))] };
  });
  // A row that has a word of the claim says more than a header that has one too, and comes after it.
  const best = lines.sort((a, b) => a.words.length - b.words.length).at(-1);
  const cells = best?.line.split(/[\t,;|"]/).map((cell) => cell.trim().slice(0, 100).toWellFormed()) ?? [];
  const weigh = (cell: string) => cell.length + (best?.words.some((word) => cell.includes(word)) ? 1000 : 0);
  return [...new Set(cells.filter(Boolean))].sort((a, b) => weigh(b) - weigh(a)).slice(0, MAX_CELLS);
}

/** The index has a table as text, without row numbers. So this asks each sheet for the row with the most of `cells`. */
async function findRow(source: ViewerSource, sheetCount: number, cells: string[], signal: AbortSignal) {
  let best: { row?: CitedRow; count: number } = { count: Math.floor(cells.length / 2) };
  for (let sheet = 0; sheet < sheetCount && best.count < cells.length; sheet++) {
    const holders: Set<number>[] = [];
    for (const search of cells) {
      const response = await request(source.viewUrl("table-order", { sheet, search }), { signal });
      holders.push(new Set(new Uint32Array(await response.arrayBuffer())));
      if (holders[0]?.size === 0) break;
    }
    for (const offset of holders[0] ?? []) {
      const count = holders.filter((offsets) => offsets.has(offset)).length;
      if (count > best.count) best = { row: { sheet, offset }, count };
    }
  }
  return best.row;
}

/** The row that the open citation or search result stands for. Where none is found, the passage is quoted instead. */
export function useCitedRow(source: ViewerSource, sheetCount = 0) {
  const place = useShownPlace();
  const [row, setRow] = useState<CitedRow>();
  useEffect(() => {
    const stop = new AbortController();
    setRow(undefined);
    if (place) findRow(source, sheetCount, cellsToFind(place), stop.signal).then(setRow, () => {});
    return () => stop.abort();
  }, [place, source, sheetCount]);
  return row;
}
