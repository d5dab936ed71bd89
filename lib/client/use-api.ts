"use client";

import { useEffect, useMemo } from "react";
import useSWR, { type SWRConfiguration, useSWRConfig } from "swr";
import useSWRInfinite from "swr/infinite";
import { type ApiError, getJson, withQuery } from "./api";
import type { ApiUrl, GetPath, ResultAt, Source } from "./endpoints";
import { outdatePreloaded, usePreloaded } from "./preloaded";

const defaults = { shouldRetryOnError: (error: ApiError) => error.status === 0 || error.status >= 500 };

const mounted = new Set<{ path: string; reload(): Promise<unknown> }>();

type Prefixes<Path, Start extends string = ""> = Path extends `/${infer Segment}/${infer Rest}`
  ? `${Start}/${Segment}` | Prefixes<`/${Rest}`, `${Start}/${Segment}`>
  : `${Start}${Path & string}`;

type PathPrefix = `${Exclude<Prefixes<GetPath>, `${string}{${string}`>}${"" | "/" | "?"}`;

/** Loads again everything on screen whose path starts with `prefix`, or matches it. Call it after a change. */
export async function refresh(prefix: PathPrefix | ApiUrl | RegExp) {
  outdatePreloaded();
  const matches = (path: string) => (typeof prefix === "string" ? path.startsWith(prefix) : prefix.test(path));
  // Many components can show one path, and one request serves them all.
  const reloads = new Map([...mounted].filter(({ path }) => matches(path)).map(({ path, reload }) => [path, reload]));
  await Promise.all([...reloads.values()].map((reload) => reload()));
}

function useRefreshable(path: string | null, reload: () => Promise<unknown>) {
  useEffect(() => {
    if (path === null) return;
    const entry = { path, reload };
    mounted.add(entry);
    return () => void mounted.delete(entry);
  }, [path, reload]);
}

/** SWR shows its cache in preference to what came with the page, so an answer that it has cached is always checked. */
function useFirstAnswer<Result>(url: string | null) {
  const { answer, isFresh } = usePreloaded<Result>(url);
  const { cache } = useSWRConfig();
  return { answer, isCurrent: isFresh && cache.get(url ?? "")?.data === undefined };
}

/** A cached GET: `useApi("/api/me")`, or with parameters `useApi(apiUrl(…))`. A null path waits. */
export function useApi<From extends Source>(path: From | null, options?: SWRConfiguration<ResultAt<From>, ApiError>) {
  const { answer, isCurrent } = useFirstAnswer<ResultAt<From>>(path);
  const result = useSWR<ResultAt<From>, ApiError>(path, (key: From) => getJson(key), {
    ...defaults,
    fallbackData: answer,
    revalidateOnMount: isCurrent ? false : undefined,
    ...options,
  });
  useRefreshable(path, result.mutate);
  return result;
}

/** A list that the server gives in pages, by `cursor` and `nextCursor`. */
export function usePagedApi<Page extends { nextCursor: string | null }>(path: ApiUrl<Page> | null) {
  const { answer, isCurrent } = useFirstAnswer<Page>(path);
  const fallbackData = useMemo(() => answer && [answer], [answer]);
  const { data, error, size, setSize, mutate } = useSWRInfinite<Page, ApiError>(
    (_index, previous: Page | null) => {
      if (path === null || (previous && !previous.nextCursor)) return null;
      return withQuery(path, { cursor: previous?.nextCursor });
    },
    (key: ApiUrl<Page>) => getJson(key),
    { ...defaults, fallbackData, revalidateOnMount: !isCurrent, keepPreviousData: true },
  );
  useRefreshable(path, mutate);
  const hasMore = Boolean(data?.at(-1)?.nextCursor);
  return {
    pages: data,
    error,
    hasMore,
    loadingMore: hasMore && size > (data?.length ?? 0),
    loadMore: () => setSize((data?.length ?? 0) + 1),
    reload: () => mutate(),
  };
}

/** The signed-in person; undefined while it loads. */
export function useAccount({ enabled = true } = {}) {
  return useApi(enabled ? "/api/me" : null).data;
}
