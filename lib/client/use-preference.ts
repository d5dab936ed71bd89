import { useSyncExternalStore } from "react";

function subscribe(onChange: () => void) {
  addEventListener("storage", onChange);
  return () => removeEventListener("storage", onChange);
}

/** A setting that this browser remembers, such as the theme or a pane's width. */
export function usePreference(key: string): [string | null, (value: string) => void] {
  const value = useSyncExternalStore(
    subscribe,
    () => localStorage.getItem(key),
    () => null,
  );

  function save(next: string) {
    localStorage.setItem(key, next);
    // The browser tells only the other tabs.
    dispatchEvent(new StorageEvent("storage", { key }));
  }

  return [value, save];
}
