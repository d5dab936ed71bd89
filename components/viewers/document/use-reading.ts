import { useEffect, useState } from "react";
import type { ViewerSource, ViewResult } from "@/lib/client/viewer-host";
import { waitForView } from "../parts/wait-for-view";

const OCR_POLL_MILLISECONDS = 2000;

export type Reading = ViewResult<"reading">;

type Options = {
  /** In parts. */
  offset?: number;
  /** About how many characters to fetch. */
  limit?: number;
  /** Without it a failure is passed over, for a viewer that can show the file anyway. */
  onError?(error: unknown): void;
};

/** What the server has read from a file. It is fetched again for as long as OCR adds to it. */
export function useReading(source: ViewerSource, { offset, limit, onError }: Options) {
  const url = source.viewUrl("reading", { offset, limit });
  const [reading, setReading] = useState<Reading>();
  const [progress, setProgress] = useState<number>();

  useEffect(() => {
    const stop = new AbortController();
    async function follow() {
      for (;;) {
        const response = await waitForView(url, { signal: stop.signal, onProgress: setProgress });
        const latest: Reading = await response.json();
        setReading(latest);
        if (latest.ocrProgress === undefined) return;
        await new Promise((resolve) => setTimeout(resolve, OCR_POLL_MILLISECONDS));
      }
    }
    follow().catch((error) => stop.signal.aborted || onError?.(error));
    return () => stop.abort();
  }, [url, onError]);

  return { reading, progress };
}
