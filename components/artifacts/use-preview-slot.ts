import { useEffect, useId, useSyncExternalStore } from "react";

/** Browsers allow about 16 WebGL contexts, and drop the oldest without asking. */
const MAX_LIVE_PREVIEWS = 6;

let queue: string[] = [];
const listeners = new Set<() => void>();

function setQueue(next: string[]) {
  queue = next;
  for (const listener of listeners) listener();
}

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => listeners.delete(listener);
}

/** Previews in view take turns at a few slots. `claim` jumps the queue. */
export function usePreviewSlot(wanted: boolean) {
  const id = useId();
  useEffect(() => {
    if (!wanted) return;
    setQueue([...queue, id]);
    return () => setQueue(queue.filter((other) => other !== id));
  }, [id, wanted]);
  const granted = useSyncExternalStore(
    subscribe,
    () => queue.slice(0, MAX_LIVE_PREVIEWS).includes(id),
    () => false,
  );
  return { granted, claim: () => setQueue([id, ...queue.filter((other) => other !== id)]) };
}
