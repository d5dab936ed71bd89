import { glyphsOf, type Shown } from "./soft-hyphens";

const LETTER = /(?=\p{L})\p{Script=Arabic}/gu;
const WORD = /(?:(?=\p{L})\p{Script=Arabic})+/gu;
/** Arabic words, up to the next letter of another script. */
const STRETCH = /\p{Script=Arabic}(?:\p{Script=Arabic}|\P{L})*/gu;

const reversed = (text: string) => [...text].reverse().join("");

/** Some fonts name the joined shapes of letters, which nobody types into a search. */
const withPlainLetters = (text: string) =>
  text.replace(/[\ufb1d-\ufdef\ufe70-\ufefc]/g, (shape) => shape.normalize("NFKC").trim());

/** The letters of each Arabic glyph in an operation that shows text. */
export const arabicGlyphsOf = (shown: Shown) =>
  glyphsOf(shown).flatMap(({ unicode }) => unicode.match(LETTER)?.join("") ?? []);

/** For each word as it was extracted, its true spelling at each of its places. */
function findSpellings(texts: string[], glyphs: string[]) {
  const drawn = glyphs.join("");
  const mended = glyphs.map(reversed).join("");
  const spellings = new Map<string, string[]>();
  let cursor = 0;
  for (const text of texts) {
    const from = cursor;
    for (const stretch of text.match(STRETCH) ?? []) {
      const words = stretch.match(WORD) ?? [];
      const letters = reversed(words.join(""));
      const start = drawn.indexOf(letters, from);
      if (start < 0) continue;
      let end = start + letters.length;
      cursor = Math.max(cursor, end);
      for (const word of words) {
        const spelling = reversed(mended.slice(end - word.length, end));
        if (!spellings.get(word)?.push(spelling)) spellings.set(word, [spelling]);
        end -= word.length;
      }
    }
  }
  return spellings;
}

/**
 * A page draws Arabic from the left, and pdf.js reverses it letter by letter. That swaps the letters of a glyph that
 * joins two, so that لا ("no") becomes ال ("the"). This swaps them back in `text`, given the page's items and glyphs.
 */
export function mendArabic(text: string, { items, glyphs }: { items: { text: string }[]; glyphs: string[] }) {
  if (glyphs.every((glyph) => glyph.length === 1)) return withPlainLetters(text);
  const spellings = findSpellings(
    items.map((item) => item.text),
    glyphs,
  );
  return withPlainLetters(text.replace(WORD, (word) => spellings.get(word)?.shift() ?? word));
}
