import { type RefObject, useEffect, useState } from "react";

/** Everything on the page beside `element` and its ancestors. Portals and toasts hang from the body, and are spared. */
function surroundings(element: Element): Element[] {
  const parent = element.parentElement;
  if (!parent || parent === document.body) return [];
  return [...[...parent.children].filter((child) => child !== element), ...surroundings(parent)];
}

/** Lets an element cover the window where it stands in the tree, so that its viewer keeps its state. */
export function useFullScreen(ref: RefObject<HTMLElement | null>) {
  const [fullScreen, setFullScreen] = useState(false);
  useEffect(() => {
    if (!fullScreen || !ref.current) return;
    const covered = surroundings(ref.current).filter((element) => !element.hasAttribute("inert"));
    for (const element of covered) element.setAttribute("inert", "");
    return () => {
      for (const element of covered) element.removeAttribute("inert");
    };
  }, [fullScreen, ref]);
  return [fullScreen, setFullScreen] as const;
}
