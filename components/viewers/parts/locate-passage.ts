import type { MarkedPassage } from "@/lib/contract/search";

const PIECE_LETTERS = 16;
/** Of the best sentence's score. */
const TELLING_SHARE = 0.6;

/** Only letters and digits are compared, since a viewer's text differs from the index's in spaces, hyphens and marks. */
export const lettersOf = (text: string) =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");

/**
 * Where a passage lies in a text, both as `lettersOf` gives them. The viewer may draw a clause's number or order a
 * table's cells otherwise, so failing the whole, this finds the place where most of its pieces lie together.
 */
export function locatePassage(letters: string, passage: string): [start: number, end: number] | undefined {
  if (!passage) return undefined;
  const exact = letters.indexOf(passage);
  if (exact >= 0) return [exact, exact + passage.length];

  const offsets = Array.from(
    { length: Math.floor(passage.length / PIECE_LETTERS) },
    (_, index) => index * PIECE_LETTERS,
  );
  const pieceAt = (offset: number) => passage.slice(offset, offset + PIECE_LETTERS);
  let best: number[] = [];
  for (const anchor of offsets) {
    const found = letters.indexOf(pieceAt(anchor));
    if (found < 0) continue;
    const from = Math.max(0, found - anchor - 2 * PIECE_LETTERS);
    const around = letters.slice(from, from + passage.length + 4 * PIECE_LETTERS);
    const places = offsets.map((offset) => around.indexOf(pieceAt(offset))).filter((place) => place >= 0);
    if (places.length > best.length) best = places.map((place) => from + place);
  }
  return best.length > offsets.length / 3 ? [Math.min(...best), Math.max(...best) + PIECE_LETTERS] : undefined;
}

type Sought = { passage: string; part: string; isSource: boolean };

/**
 * Where a part of a passage lies. The whole tells which of several like sentences is meant. A file's source has the very
 * letters, so there a near match is some other place; a drawn one has no addresses of links.
 */
export function locatePart(letters: string, { passage, part, isSource }: Sought): [number, number] | undefined {
  const asShown = (text: string) => lettersOf(isSource ? text : text.replace(/\]\([^()\s]*\)/g, ""));
  if (isSource && !letters.includes(asShown(passage))) return undefined;
  const place = locatePassage(letters, asShown(passage));
  if (!place) return undefined;
  const from = Math.max(0, place[0] - PIECE_LETTERS);
  const inner = locatePassage(letters.slice(from, place[1] + 2 * PIECE_LETTERS), asShown(part));
  return inner && [from + inner[0], from + inner[1]];
}

/** The run of sentences that holds the words by which a passage was found. Without such words, all of it. */
export function tellingPartOf({ text, marks = [] }: Pick<MarkedPassage, "text"> & Partial<MarkedPassage>) {
  // A PDF's lines end in the middle of sentences.
  const flowing = text.replace(/(?<!\n)\n(?!\n)/g, " ");
  const sentences = [...new Intl.Segmenter("en", { granularity: "sentence" }).segment(flowing)].map(
    ({ index, segment }) => {
      const end = index + segment.length;
      const own = marks.filter(({ start }) => start >= index && start < end);
      const words = new Set(own.map((mark) => lettersOf(text.slice(mark.start, mark.end))));
      return { start: index, end, score: [...words].join("").length };
    },
  );
  const best = Math.max(...sentences.map(({ score }) => score));
  const telling = sentences.filter(({ score }) => score >= best * TELLING_SHARE);
  return text.slice(telling[0]?.start, telling.at(-1)?.end).trim();
}
