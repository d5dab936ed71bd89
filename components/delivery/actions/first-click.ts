import type { MouseEvent } from "react";

/** A decision changes a card's height, so the second half of a double click can land on another button. */
export const onFirstClick = (act: () => unknown) => (event: MouseEvent) => {
  if (event.detail <= 1) act();
};
