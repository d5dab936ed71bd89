import { useEffect, useState } from "react";
import { request } from "@/lib/client/api";
import type { ApiUrl } from "@/lib/client/endpoints";

type Settled<Value> = { url?: string; value?: Value; error?: unknown };

const readJson = (response: Response) => response.json();

/**
 * A GET whose result is dropped on unmount, since what is read from files is too large for the page's cache.
 * The last value stays while the next one loads. Without a URL there is none. `read` must be a stable function.
 */
export function useFetched<Value>(url: string | undefined, read: (response: Response) => Promise<Value> = readJson) {
  const [settled, setSettled] = useState<Settled<Value>>({});

  useEffect(() => {
    if (!url) return setSettled({});
    const stop = new AbortController();
    request(url, { signal: stop.signal })
      .then(read)
      .then(
        (value) => stop.signal.aborted || setSettled({ url, value }),
        (error) => stop.signal.aborted || setSettled(({ value }) => ({ url, value, error })),
      );
    return () => stop.abort();
  }, [url, read]);

  const isLoading = url !== undefined && settled.url !== url;
  return { value: url ? settled.value : undefined, error: isLoading ? undefined : settled.error, isLoading };
}

/** The same, for JSON without which the viewer cannot go on. */
export function useView<Value>(url: ApiUrl<Value> | undefined, onError: (error: unknown) => void): Value | undefined {
  const { value, error } = useFetched<Value>(url);
  useEffect(() => {
    if (error) onError(error);
  }, [error, onError]);
  return value;
}
