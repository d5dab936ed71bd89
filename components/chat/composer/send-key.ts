import type { KeyboardEvent } from "react";

/** Enter sends, except with Shift, while an input method composes, or on a touch screen's keyboard. */
export function isSendKey(event: KeyboardEvent): boolean {
  if (event.key !== "Enter" || event.shiftKey || event.nativeEvent.isComposing) return false;
  return event.ctrlKey || event.metaKey || !matchMedia("(pointer: coarse)").matches;
}
