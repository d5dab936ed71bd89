import type { TextPart } from "@/lib/formats/text/text-parts";
import { isUnspaced } from "./terms";

const PASSAGE_CHARACTERS = 800;
/** Best first: after a paragraph, a sentence, a line, a word. */
const BREAKS = [/\n\s*\n/g, /[.!?]\s|[。！？]/g, /\n/g, /\s/g];
/** It tells a model where a text came from, and is not the file's own. */
const OCR_LABEL = /^\[(In pictures, r|R)ead by OCR\]\n|(?<=\[)In this figure, read by OCR: /gm;

export type Passage = { page?: number; text: string };

const wholeCharacterAt = (text: string, index: number) =>
  /[\udc00-\udfff]/.test(text[index] ?? "") ? index + 1 : index;

/** The passage at the start of `text`, and where the next begins. They overlap, so that no short phrase is cut in two. */
function cutFirst(text: string) {
  // A character of Chinese says about as much as a short word.
  const isDense = [100, 200, 300].filter((index) => isUnspaced(text[index] ?? "")).length >= 2;
  const size = isDense ? PASSAGE_CHARACTERS / 2 : PASSAGE_CHARACTERS;
  const half = size / 2;
  const lastBreak = BREAKS.values()
    .map((pattern) => [...text.slice(half, size).matchAll(pattern)].at(-1))
    .find(Boolean);
  const end = lastBreak ? half + lastBreak.index + lastBreak[0].length : wholeCharacterAt(text, size);
  const from = end - size / 5;
  const overlap = text.slice(from, from + size / 10);
  const firstBreak = BREAKS.map((pattern) => [...overlap.matchAll(pattern)][0]).find(Boolean);
  return { end, next: firstBreak ? from + firstBreak.index + firstBreak[0].length : wholeCharacterAt(text, from) };
}

/** Cuts a file's text into passages of about a paragraph. None runs over the end of a page. */
export async function* splitPassages(parts: AsyncIterable<TextPart> | Iterable<TextPart>): AsyncGenerator<Passage> {
  let rest = "";
  function* passageOf(page: number | undefined, text: string) {
    if (text.trim()) yield { page, text: text.trim() };
  }
  for await (const { page, text } of parts) {
    rest += text.replace(/ {3,}/g, "  ").replace(OCR_LABEL, "");
    while (rest.length > PASSAGE_CHARACTERS) {
      const { end, next } = cutFirst(rest);
      yield* passageOf(page, rest.slice(0, end));
      rest = rest.slice(next);
    }
    if (page === undefined) continue;
    yield* passageOf(page, rest);
    rest = "";
  }
  yield* passageOf(undefined, rest);
}
