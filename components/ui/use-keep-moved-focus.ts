import { useRef } from "react";

/** Radix focuses the trigger a moment after a menu or popover has closed, even if the focus has moved on by then. */
export function useKeepMovedFocus() {
  const closedFromOutside = useRef(false);
  return {
    onInteractOutside() {
      closedFromOutside.current = true;
    },
    onCloseAutoFocus(event: Event) {
      // After a click elsewhere, Radix leaves the focus alone, and its handler has to run to forget that click.
      if (!closedFromOutside.current && document.activeElement !== document.body) event.preventDefault();
      closedFromOutside.current = false;
    },
  };
}
