import { useEffect, useState } from "react";
import { getJson } from "@/lib/client/api";
import type { ViewerSource } from "@/lib/client/viewer-host";
import type { Cell } from "@/lib/contract/table";

const MAX_KEPT_ROWS = 5000;
/** While the scroll bar is dragged, rows fly by that nobody reads. */
const SETTLE_MILLISECONDS = 50;

/** A sheet's rows by offset. Fetches those of `offsets` that it lacks, and forgets the oldest. */
export function useRows(source: ViewerSource, sheet: number, offsets: number[], onError: (error: unknown) => void) {
  const [rows, setRows] = useState<ReadonlyMap<number, Cell[]>>(new Map());
  const missing = offsets.filter((offset) => !rows.has(offset)).join(",");

  useEffect(() => {
    if (!missing) return;
    const stop = new AbortController();
    async function load() {
      const url = source.viewUrl("table-rows", { sheet, offsets: missing });
      const page = await getJson(url, { signal: stop.signal });
      const fetched = missing.split(",").map((offset, at) => [Number(offset), page.rows[at] ?? []] as const);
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
