import { readTextParts } from "./text-parts";

const MAX_MATCHES = 40;
const CONTEXT_CHARACTERS = 150;

/** What may stand between two letters of a word: a break at a hyphen, or the marks of lowered text, as in CO_2. */
const WITHIN_WORD = "(?:-\\s+|[_{}]{1,2})?";

/** Matches a phrase whatever its case, line breaks and hyphens. */
function patternOf(search: string) {
  const characters = [...search.normalize("NFKC").trim().replace(/\s+/g, " ")];
  const isLetter = (at: number) => /\p{L}/u.test(characters[at] ?? "");
  const pieces = characters.map((character, at) => {
    if (character === " ") return "\\}?[\\s|]+";
    if (/[-‐−]/.test(character)) return isLetter(at - 1) && isLetter(at + 1) ? "(?:[-‐]\\s*)?" : "[-‐−–]\\s?";
    const literal = /['’]/.test(character) ? "['’]" : RegExp.escape(character);
    const joint = isLetter(at) || isLetter(at + 1) ? WITHIN_WORD : "";
    return at < characters.length - 1 ? literal + joint : literal;
  });
  return new RegExp(pieces.join(""), "giu");
}

function excerptOf(text: string, { index, 0: found }: RegExpExecArray) {
  const start = Math.max(0, index - CONTEXT_CHARACTERS);
  return { start, text: text.slice(start, index + found.length + CONTEXT_CHARACTERS).toWellFormed() };
}

/** The pages from `page` on that hold a phrase, each with its first occurrence. */
export async function searchPages({ path, search, page: first = 1 }: { path: string; search: string; page?: number }) {
  const pattern = patternOf(search);
  const matches = [];
  for await (const { page = 1, text: stored, isOcr } of readTextParts(path)) {
    if (page < first) continue;
    if (matches.length === MAX_MATCHES) return { matches, nextPage: page };
    const text = stored.normalize("NFKC").replace(/\s+/g, " ");
    const [match, ...others] = text.matchAll(pattern);
    if (match) matches.push({ page, count: 1 + others.length, text: excerptOf(text, match).text, isOcr });
  }
  return { matches };
}

/** The places from `offset` on that hold a phrase. Reading from a match's `offset` gives its text and what follows. */
export async function searchStretches({ path, search, offset = 0 }: { path: string; search: string; offset?: number }) {
  const pattern = patternOf(search);
  const matches = [];
  let searchedTo = offset;
  let position = 0;
  let line = 1;
  for await (const { text } of readTextParts(path)) {
    let countedTo = 0;
    const countLinesTo = (end: number) => {
      line += text.slice(countedTo, end).split("\n").length - 1;
      countedTo = end;
    };
    // Only changes that keep the length, such as the micro sign to mu, since offsets must hold.
    const folded = text.replace(/[^\0-\x7f]/gu, (sign) => {
      const plain = sign.normalize("NFKC");
      return plain.length === sign.length ? plain : sign;
    });
    for (const match of folded.matchAll(pattern)) {
      if (position + match.index < searchedTo) continue;
      if (matches.length === MAX_MATCHES) return { matches, nextOffset: position + match.index };
      countLinesTo(match.index);
      const excerpt = excerptOf(text, match);
      matches.push({ line, offset: position + excerpt.start, text: excerpt.text.trimEnd() });
      searchedTo = position + excerpt.start + excerpt.text.length - match[0].length + 1;
    }
    countLinesTo(text.length);
    position += text.length;
  }
  return { matches, nextOffset: null };
}
