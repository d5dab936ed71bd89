"use client";

import { createContext, type ReactNode, useContext, useMemo } from "react";
import { useIsHydrated } from "./use-is-hydrated";

/** What server components loaded, by the URL under which `useApi` asks for it, and when by the server's clock. */
type Preloaded = { answers: Record<string, object>; loadedAt?: number };

const PreloadedContext = createContext<Preloaded>({ answers: {} });

/** When each answer reached this browser. The Back button brings the same objects again, and they are old by then. */
const arrivals = new WeakMap<object, number>();
const FRESH_MS = 5000;
let lastChangeAt = -1;

export function PreloadedProvider({ answers, loadedAt, children }: Preloaded & { children: ReactNode }) {
  const outer = useContext(PreloadedContext);
  for (const answer of Object.values(answers)) if (!arrivals.has(answer)) arrivals.set(answer, performance.now());
  const value = useMemo(() => ({ answers: { ...outer.answers, ...answers }, loadedAt }), [outer, answers, loadedAt]);
  return <PreloadedContext value={value}>{children}</PreloadedContext>;
}

/** After a change, whatever came with the page is checked again by the next component that shows it. */
export function outdatePreloaded() {
  lastChangeAt = performance.now();
}

/** The answer that came with the page, if one did. While it is fresh, fetching it again would be a waste. */
export function usePreloaded<Result>(url: string | null) {
  const answer = useContext(PreloadedContext).answers[url ?? ""];
  const arrivedAt = answer && arrivals.get(answer);
  const isFresh = arrivedAt !== undefined && arrivedAt > lastChangeAt && performance.now() - arrivedAt < FRESH_MS;
  return { answer: answer as Result | undefined, isFresh };
}

/** The time for texts such as "in 3 days". It is the server's until the page is hydrated, so that both draw the same. */
export function useNow() {
  const { loadedAt } = useContext(PreloadedContext);
  return useIsHydrated() || loadedAt === undefined ? Date.now() : loadedAt;
}
