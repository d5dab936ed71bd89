import { useEffect, useState } from "react";
import { getJson } from "@/lib/client/api";
import type { ViewerSource, ViewResult } from "@/lib/client/viewer-host";
import type { Cell } from "@/lib/contract/table";
import { formatCell } from "./format-cell";

const MAX_KEPT_ROWS = 5000;
/** While the scroll bar is dragged, rows fly by that nobody reads. */
const SETTLE_MILLISECONDS = 50;

/** `cells` are the exact values, and `texts` what a spreadsheet program shows for them. */
export type ShownRow = { cells: Cell[]; texts: string[]; isHidden: boolean };

export const toShownRows = ({ rows, shown, hidden }: ViewResult<"table-rows">): ShownRow[] =>
  rows.map((cells, at) => ({
    cells,
    texts: cells.map((cell, index) => shown[at]?.[index] ?? formatCell(cell)),
    isHidden: hidden[at] ?? false,
  }));

/** A sheet's rows by offset. Fetches those of `offsets` that it lacks, and forgets the oldest. */
export function useRows(source: ViewerSource, sheet: number, offsets: number[], onError: (error: unknown) => void) {
  const [rows, setRows] = useState<ReadonlyMap<number, ShownRow>>(new Map());
  const missing = offsets.filter((offset) => !rows.has(offset)).join(",");

  useEffect(() => {
    if (!missing) return;
    const stop = new AbortController();
    async function load() {
      const url = source.viewUrl("table-rows", { sheet, offsets: missing });
      const page = await getJson(url, { signal: stop.signal });
      const read = toShownRows(page);
      const fetched = missing
        .split(",")
        .flatMap((offset, at) => (read[at] ? [[Number(offset), read[at]] as const] : []));
      setRows((kept) => new Map([...kept, ...fetched].slice(-MAX_KEPT_ROWS)));
    }
    const timer = setTimeout(() => load().catch((error) => stop.signal.aborted || onError(error)), SETTLE_MILLISECONDS);
    return () => {
      clearTimeout(timer);
      stop.abort();
    };
  }, [source, sheet, missing, onError]);

  return rows;
}

export function range(start: number, end: number): number[] {
  return Array.from({ length: Math.max(0, end - start) }, (_, index) => start + index);
}
