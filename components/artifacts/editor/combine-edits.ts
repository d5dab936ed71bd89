import { applyPatch, structuredPatch } from "diff";

const OPTIONS = { context: 1, timeout: 500 };

/** Makes to `text` the changes that led from `base` to `edited`. */
function carryOver(base: string, edited: string, text: string) {
  const patch = structuredPatch("", "", base, edited, "", "", OPTIONS);
  return patch && applyPatch(text, patch);
}

/** Two edits of one text as one, or undefined where they touch the same lines. */
export function combineEdits(base: string, mine: string, theirs: string): string | undefined {
  const combined = carryOver(base, mine, theirs);
  // A change can be carried to the wrong one of two equal passages. Then the other order gives another text.
  return typeof combined === "string" && combined === carryOver(base, theirs, mine) ? combined : undefined;
}
