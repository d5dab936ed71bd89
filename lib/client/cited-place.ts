"use client";

import { useSyncExternalStore } from "react";

/** Where a file is to open. `text` is the passage to mark. */
export type CitedPlace = { artifactId: string; page?: number; text?: string };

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
