import type { NumberedLine } from "./code-lines";
import { highlightLines } from "./highlight-lines";

// biome-ignore lint/suspicious/noControlCharactersInRegex: a terminal's colour codes start with the escape character
const TERMINAL_CODES = /\x1b\[[\d;?]*[a-z]/gi;

/** The server ends a page at the end of a line where it can, so pages are highlighted one by one. */
export function numberLines(pages: { text: string; line?: number }[], language: string | undefined): NumberedLine[] {
  return pages
    .flatMap(({ text, line }) =>
      highlightLines(text.replace(TERMINAL_CODES, ""), language).map((tokens) => ({ line, tokens })),
    )
    .map(({ line, tokens }, index) => ({ number: line ?? index + 1, tokens }));
}
