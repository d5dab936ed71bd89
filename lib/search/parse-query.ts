import { sql } from "drizzle-orm";
import type { Database } from "@/db/database";
import { endingOf, isUnspaced, stemOf, type Token, takesPrefixes, termsOf, tokensOf } from "./terms";

const MAX_WORDS = 32;
const MAX_FORMS = 40;
const INFLECTED_WEIGHT = 0.85;
const PARTIAL_WEIGHT = 0.35;
const QUOTED = /["“„«「]([^"“”„«»「」]+)["”“»」]/g;
const FILLERS = new Set(
  (
    "a about an and any are as at be by can could did do does for from has have how i if in is it its me much my of on " +
    "or our s should that the their there this to us was we were what when where which who why will with would you your"
  ).split(" "),
);

/** A word of a query, with the terms that count as it, each with a weight up to 1. */
export type Word = { term: string; isQuoted: boolean; forms: Map<string, number> };
export type Query = { words: Word[]; phrases: string[][] };

export const phrasesIn = (text: string) => [...text.matchAll(QUOTED)].map(([, phrase = ""]) => phrase);
export const withoutPhrases = (text: string) => text.replace(QUOTED, " ");

/** Unspaced characters are looked up in pairs, and alone only where they stand alone. */
export function termsToFind(text: string) {
  const terms = text.split(/\s+/).flatMap((piece) => {
    const all = termsOf(tokensOf(piece)).filter(({ term }) => !term.startsWith("<"));
    const isWithin = (token: Token, other: Token) =>
      other !== token && other.start <= token.start && other.end >= token.end;
    return all.filter((token) => !all.some((other) => isWithin(token, other))).map(({ term }) => term);
  });
  return [...new Set(terms)];
}

/** How much a term of the index counts as a word of the query: 0 for not at all. */
export function likeness(word: string, term: string) {
  if (term === word) return 1;
  if (isUnspaced(word)) return 0;
  const stem = stemOf(word);
  if (term.startsWith(stem) && [stem, word].some((base) => base === stemOf(term) || base === term))
    return INFLECTED_WEIGHT;
  if (term === `${word}s`) return INFLECTED_WEIGHT;
  const isLong = word.length >= (/\d/.test(word) || takesPrefixes(word) ? 3 : 4);
  if (!isLong) return 0;
  const endsCompound = (stem.length >= 5 || takesPrefixes(word)) && term.startsWith(endingOf(word));
  return endsCompound || term.startsWith(stem.length >= 6 ? stem : word) ? PARTIAL_WEIGHT : 0;
}

/** The index's first terms with each beginning. It skips from term to term, so their frequency costs nothing. */
async function termsBeginning(db: Database, beginnings: string[]) {
  if (beginnings.length === 0) return [];
  const rows = await db.execute<{ term: string }>(sql`
    with recursive found(beginning, term, count) as (
      select beginning, (select min(term) from postings where term >= beginning), 1
      from unnest(${sql.param(beginnings)}::text[]) beginning
      union all
      select beginning, (select min(term) from postings where term > found.term), count + 1
      from found where starts_with(term, beginning) and count < ${MAX_FORMS}
    ) select distinct term from found where starts_with(term, beginning)`);
  return rows.map(({ term }) => term);
}

/** A query's words, each with the inflections and longer words that the index has for it. Quoted words are exact. */
export async function parseQuery(db: Database, text: string): Promise<Query> {
  const phrases = phrasesIn(text);
  const quoted = new Set(phrases.flatMap(termsToFind));
  const loose = termsToFind(withoutPhrases(text)).filter((term) => !quoted.has(term));
  const telling = loose.filter((term) => !FILLERS.has(term));
  const terms = [...quoted, ...(telling.length + quoted.size > 0 ? telling : loose)].slice(0, MAX_WORDS);
  const inflecting = terms.filter((term) => !quoted.has(term) && !isUnspaced(term) && term.length >= 3);
  const beginnings = new Set(inflecting.flatMap((term) => [term, stemOf(term), endingOf(term)]));
  const known = await termsBeginning(db, [...beginnings]);
  const words = terms.map((term) => {
    const others = inflecting.includes(term) ? [`${term}s`, ...known] : [];
    const forms = [term, ...others].map((form) => [form, likeness(term, form)] as const);
    return { term, isQuoted: quoted.has(term), forms: new Map(forms.filter(([, weight]) => weight > 0)) };
  });
  const sequences = phrases.map((phrase) => tokensOf(phrase).map(({ term }) => term));
  return { words, phrases: sequences.filter(({ length }) => length > 0) };
}
