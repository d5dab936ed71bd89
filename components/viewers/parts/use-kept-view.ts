import { useEffect, useState } from "react";
import type { ViewerProps } from "../viewer";

/** What a person has changed in a viewer, as parameters of the address. Defaults are left out. */
export type KeptView = Record<string, string | undefined>;

/** Names the file that the other parameters are about. A chat reopens it. */
export const FILE_PARAMETER = "file";
/** Safari allows only about three changes of the address a second. */
const SETTLE_MILLISECONDS = 400;
/** Servers refuse very long addresses, so a longer value is kept only until the page is left. */
const MAX_VALUE_LENGTH = 1500;

const kept = new Map<string, KeptView>();

function writeAddress(view: KeptView) {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(view)) {
    if (value === undefined || value.length > MAX_VALUE_LENGTH) url.searchParams.delete(name);
    else url.searchParams.set(name, value);
  }
  // With its own state handed back, Next does not take this for a navigation, which would cancel one under way.
  if (url.href !== location.href) history.replaceState(history.state, "", url);
}

/** How the person last left this file's full viewer, or else what a link to it says. Nothing in it can be trusted. */
export function useFirstView({ artifact, mode }: Pick<ViewerProps, "artifact" | "mode">): KeptView {
  const [view] = useState(() => {
    if (mode !== "full") return {};
    const given = new URLSearchParams(location.search);
    return kept.get(artifact.id) ?? (given.get(FILE_PARAMETER) === artifact.id ? Object.fromEntries(given) : {});
  });
  return view;
}

/** Keeps `view` for when the viewer is opened again, and shows it in the address while it is open. */
export function useKeepView({ artifact: { id }, mode }: Pick<ViewerProps, "artifact" | "mode">, view: KeptView) {
  const text = JSON.stringify(Object.entries(view).map(([name, value]) => [name, value ?? null]));
  const names = Object.keys(view).join();

  useEffect(() => {
    if (mode !== "full") return;
    const entries: [string, string | null][] = JSON.parse(text);
    const current = Object.fromEntries(entries.map(([name, value]) => [name, value ?? undefined]));
    kept.set(id, current);
    const file = entries.some(([, value]) => value !== null) ? id : undefined;
    const timer = setTimeout(() => writeAddress({ [FILE_PARAMETER]: file, ...current }), SETTLE_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [id, mode, text]);

  useEffect(() => {
    if (mode !== "full") return;
    return () => {
      if (new URLSearchParams(location.search).get(FILE_PARAMETER) !== id) return;
      writeAddress(Object.fromEntries([FILE_PARAMETER, ...names.split(",")].map((name) => [name, undefined])));
    };
  }, [id, mode, names]);
}

/** Rising whole numbers as "0-3.7", or "none". */
export function encodeRuns(numbers: Iterable<number>): string {
  const all = new Set(numbers);
  const starts = [...all].filter((number) => !all.has(number - 1)).sort((a, b) => a - b);
  const runs = starts.map((start) => {
    let end = start;
    while (all.has(end + 1)) end++;
    return end > start ? `${start}-${end}` : start;
  });
  return runs.join(".") || "none";
}

/** The numbers below `limit` that `encodeRuns` wrote. */
export function decodeRuns(text: string, limit: number): Set<number> {
  const numbers = new Set<number>();
  for (const [, start, end = start] of text.matchAll(/(\d+)(?:-(\d+))?/g)) {
    for (let number = Number(start); number <= Number(end) && number < limit; number++) numbers.add(number);
  }
  return numbers;
}

/** Exactly `count` finite numbers between commas, or nothing. */
export function decodeNumbers(text: string | undefined, count: number): number[] | undefined {
  const numbers = text?.split(",").map(Number.parseFloat);
  return numbers?.length === count && numbers.every(Number.isFinite) ? numbers : undefined;
}
