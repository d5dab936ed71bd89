import { useEffect, useEffectEvent, useRef } from "react";

/**
 * Lets Back close what is open over a page, by giving it an entry in the history. What was open from the start came
 * with the address, and has none.
 *
 * When it is closed another way, the entry is left, since `history.back()` could cancel a navigation that follows. It
 * is used again by the next opening, and Back passes over it.
 */
export function useCloseOnBack(isOpen: boolean, close: () => void) {
  const wasOpen = useRef(isOpen);
  /** The added entry, until the browser leaves it. */
  const added = useRef<{ layerId: number; pathname: string }>(undefined);

  useEffect(() => {
    if (isOpen && !wasOpen.current && added.current?.pathname !== location.pathname) {
      added.current = { layerId: Date.now(), pathname: location.pathname };
      // With its own state handed back, Next does not take this for a navigation.
      history.pushState({ ...history.state, layerId: added.current.layerId }, "");
    }
    wasOpen.current = isOpen;
  }, [isOpen]);

  const onTravel = useEffectEvent(({ state }: PopStateEvent) => {
    const entry = added.current;
    // A link to an anchor has no state.
    if (!entry || !state || state.layerId === entry.layerId) return;
    added.current = undefined;
    if (entry.pathname !== location.pathname) return;
    if (isOpen) close();
    else history.back();
  });
  useEffect(() => {
    const listener = (event: PopStateEvent) => onTravel(event);
    addEventListener("popstate", listener);
    return () => removeEventListener("popstate", listener);
  }, []);
}
