import { useSyncExternalStore } from "react";

const subscribe = () => () => {};

/** False on the server and while its HTML is taken over. Only then are the reader's time zone and locale known. */
export function useIsHydrated() {
  return useSyncExternalStore(
    subscribe,
    () => true,
    () => false,
  );
}
