/** Scripts that put no space between words, or, as Korean does, none before a word's endings. */
const UNSPACED =
  "\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}\\u30fc\\uff70\\p{sc=Hangul}\\p{sc=Thai}\\p{sc=Lao}\\p{sc=Khmer}\\p{sc=Myanmar}";
const TOKEN = new RegExp(
  `(?=[\\p{L}\\p{N}])[${UNSPACED}][\\p{M}\\uff9e\\uff9f]*|(?:(?![${UNSPACED}])[\\p{L}\\p{N}\\p{M}\\u00ad])+`,
  "gu",
);
const STARTS_UNSPACED = new RegExp(`^[${UNSPACED}]`, "u");
/** Accents, soft hyphens, and the vowel marks that Hebrew and Arabic usually leave out. */
const IGNORED = /[\u00ad\u0640]|[\u0300-\u036f\u0591-\u05c7\u064b-\u065f]/g;
/** The usual endings of European languages. Cutting too much is harmless, since only short endings may grow back. */
const ENDING =
  /(?<=^\p{L}{3,})(ations?|ions?|ments?|ing|ies|ied|ed|e[nmrs]|[aoi]s|[aeiosy]|[аеиоуыюя]{1,2}[вмх]?и?|ь|[αεηιουω]{1,2}[νσ]?)$/u;
const MAX_TERM_CHARACTERS = 48;
const MIN_COMPOUND_LETTERS = 9;

export type Token = { term: string; start: number; end: number };

export const isUnspaced = (term: string) => STARTS_UNSPACED.test(term);

function fold(word: string) {
  if (/^\w+$/.test(word)) return word.slice(0, MAX_TERM_CHARACTERS).toLowerCase();
  const plain = word.normalize("NFKD").toLowerCase().replace(IGNORED, "").normalize();
  const spelled = plain.replaceAll("ß", "ss").replaceAll("ς", "σ").replaceAll("ı", "i");
  return spelled.slice(0, MAX_TERM_CHARACTERS).toWellFormed();
}

/** A text's words without case or accents. In a script without spaces, each character is one. */
export const tokensOf = (text: string): Token[] =>
  [...text.matchAll(TOKEN)]
    .map(({ 0: word, index }) => ({ term: fold(word), start: index, end: index + word.length }))
    .filter(({ term }) => term);

export const stemOf = (term: string) => term.replace(ENDING, "").replace(/(?<=...)(\p{L})\1$/u, "$1");

/** A word's stem written backwards, so that its end can be looked up as a beginning. */
export const endingOf = (term: string) => `<${[...stemOf(term)].reverse().join("")}`;

/** Arabic and Hebrew join "the", "and" or "in" to the front of a word, as German joins whole words. */
export const takesPrefixes = (term: string) => /^[\p{sc=Arabic}\p{sc=Hebrew}]/u.test(term);

/** What the index holds of a text: its words, neighbouring pairs of unspaced characters, and the ends of compounds. */
export function termsOf(tokens: Token[]): Token[] {
  return tokens.flatMap((token, index) => {
    const { term, start } = token;
    if (isUnspaced(term)) {
      const next = tokens[index + 1];
      return next && isUnspaced(next.term) ? [token, { term: term + next.term, start, end: next.end }] : token;
    }
    const mayBeCompound = takesPrefixes(term) || (term.length >= MIN_COMPOUND_LETTERS && !/\d/.test(term));
    return mayBeCompound ? [token, { ...token, term: endingOf(term) }] : token;
  });
}
