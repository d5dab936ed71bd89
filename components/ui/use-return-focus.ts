import { useRef } from "react";

/** Radix gives focus back only to its own trigger; our dialogs are opened from state, by any control. */
export function useReturnFocus() {
  const opener = useRef<Element | null>(null);
  return {
    onOpenAutoFocus() {
      // A menu's item is gone when the dialog closes, so the menu's button stands in for it.
      const menuButtonId = document.activeElement?.closest("[role=menu]")?.getAttribute("aria-labelledby");
      opener.current = menuButtonId ? document.getElementById(menuButtonId) : document.activeElement;
    },
    onCloseAutoFocus(event: Event) {
      event.preventDefault();
      const focusWasLost = document.activeElement === document.body;
      if (focusWasLost && opener.current instanceof HTMLElement) opener.current.focus();
    },
  };
}
