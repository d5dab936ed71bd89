"use client";

import { useSyncExternalStore } from "react";
import type { MarkedPassage } from "@/lib/contract/search";

/** Where a file is to open. `text` is the passage to mark. */
export type CitedPlace = { artifactId: string } & Partial<MarkedPassage>;

let current: CitedPlace | undefined;
const listeners = new Set<() => void>();

/** Call it as the file is opened. A viewer that is open already goes there too. */
export function showPlace(place: CitedPlace | undefined) {
  current = place;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export function useCitedPlace(artifactId: string) {
  const read = () => (current?.artifactId === artifactId ? current : undefined);
  return useSyncExternalStore(subscribe, read, () => undefined);
}
