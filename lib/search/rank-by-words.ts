import { sql } from "drizzle-orm";
import type { Database } from "@/db/database";
import { withoutAccents } from "@/db/schema/artifacts";
import type { Query, Word } from "./parse-query";
import { isUnspaced, stemOf, type Token, termsOf, tokensOf } from "./terms";

const CANDIDATES = 150;
/** The index knows that a passage has a phrase's words, but not their order, so more are read. */
const PHRASE_CANDIDATES = 1500;
/** So many of the best with several of the words are skimmed in the database for two that stand together. */
const SKIMMED_PASSAGES = 10_000;
const TYPICAL_TOKENS = 100;
const NAME_WEIGHT = 0.6;
const NEIGHBOUR_WEIGHT = 0.3;

/** `coverage` is the share of the query's words that it has, where it was found by words. */
export type Found = { artifactId: string; number: number; page: number | null; text: string; coverage?: number };
type File = { id: string; position: number; fileName: string };

export const hasPhrase = (tokens: Token[], phrase: string[]) =>
  tokens.some((_, start) => phrase.every((term, index) => tokens[start + index]?.term === term));

/** BM25, and more where words stand together as they do in the query. */
export function scoreText(tokens: Token[], words: Word[], rarities: number[]) {
  const terms = termsOf(tokens);
  const saturation = 1.2 * (0.6 + (0.4 * tokens.length) / TYPICAL_TOKENS);
  let score = 0;
  let before: Token[] = [];
  for (const [index, { forms }] of words.entries()) {
    const hits = terms.filter(({ term }) => forms.has(term));
    const weights = hits.map(({ term }) => forms.get(term) ?? 0);
    const follows = hits.some(({ start }) => before.some(({ end }) => Math.abs(start - end) <= 4));
    const frequency = (hits.length * 2.2) / (hits.length + saturation);
    score += (rarities[index] ?? 1) * Math.max(0, ...weights) * (frequency + (follows ? NEIGHBOUR_WEIGHT : 0));
    before = hits;
  }
  return score;
}

/** Finds a word of the query with the next behind it, past any "of the". It only picks candidates, so it may be rough. */
function pairPattern(words: Word[]) {
  const stems = words.map(({ term }) => (isUnspaced(term) || /[^\p{L}\p{N}\p{M}]/u.test(term) ? "" : stemOf(term)));
  const pairs = stems.slice(1).map((stem, index) => [stems[index], stem]);
  return pairs.flatMap((pair) => (pair.every(Boolean) ? pair.join("\\S*\\s*(?:\\S{1,3}\\s+){0,2}") : [])).join("|");
}

/**
 * The passages of `files` that have some of the words and all of the phrases, best first. `perFile` keeps a long file
 * from crowding out the others. `isCut` says that there were too many to check for a phrase.
 */
export async function rankByWords(db: Database, files: File[], { words, phrases }: Query, perFile?: number) {
  if (files.length === 0 || words.length === 0) return { found: [], isCut: false };
  const ids = sql`${sql.param(files.map(({ id }) => id))}::uuid[]`;
  const positions = sql`${`{${files.map(({ position }) => position)}}`}::text::bigint[]`;
  const forms = words.flatMap(({ forms }, word) => [...forms].map(([term, weight]) => ({ word, term, weight })));
  const hits = sql`
    select word, weight, artifact_id, numbers
    from json_to_recordset(${JSON.stringify(forms)}::text::json) form(word int, term text, weight real),
      lateral (select artifact_id, numbers from postings
        where term = form.term and artifact_position = any(${positions}) offset 0) posting`;

  // Rarity is counted among these files alone, so that the order tells nothing of anyone else's.
  const counts = await db.execute<{ word: number; count: number; total: number }>(sql`
    select word, sum(cardinality(numbers))::int as count,
      (select sum(passage_count)::int from indexed_files where artifact_id = any(${ids})) as total
    from (${hits}) hit group by word`);
  const total = counts[0]?.total;
  if (!total) return { found: [], isCut: false };
  const rarities = words.map((_, index) => {
    const count = Math.min(counts.find(({ word }) => word === index)?.count ?? 1, total);
    return Math.log(1 + (total - count + 0.5) / (count + 0.5));
  });
  const names = new Map(files.map(({ id, fileName }) => [id, tokensOf(fileName)]));
  const nameScores = [...names.values()].map((tokens) => NAME_WEIGHT * scoreText(tokens, words, rarities));

  const limit = phrases.length > 0 ? PHRASE_CANDIDATES : Math.max(CANDIDATES, files.length * (perFile ?? 0));
  const quotedCount = words.filter(({ isQuoted }) => isQuoted).length;
  const pattern = pairPattern(words);
  const hasPair = sql`(select ${withoutAccents(sql`text`)} ~* ${pattern} from passages
    where artifact_id = scored.artifact_id and number = scored.number)`;
  const rows = await db.execute<Found>(sql`
    with matched as (
      select artifact_id, number, word, max(weight) as weight
      from (${hits}) hit, unnest(numbers) number group by 1, 2, 3
    ), scored as (
      select artifact_id, number, sum(weight * (${`{${rarities}}`}::text::real[])[word + 1]) as score, count(*) as words
      from matched group by 1, 2 having count(*) filter (where word < ${quotedCount}) = ${quotedCount}
    ), skimmed as (
      select artifact_id, number, score * case
        when words < 2 or ${!pattern} or row_number() over (order by score desc) > ${SKIMMED_PASSAGES} then 1
        when ${hasPair} then ${phrases.length > 0 ? 100 : 1 + NEIGHBOUR_WEIGHT}::real else 1 end as score
      from scored
    ), best as (
      select artifact_id, number, score + name_score as score,
        row_number() over (partition by artifact_id order by score desc, number) as place
      from skimmed join unnest(${ids}, ${`{${nameScores}}`}::text::real[]) file(artifact_id, name_score) using (artifact_id)
      order by ${perFile ? sql`place,` : sql``} score desc, place limit ${limit}
    )
    select artifact_id as "artifactId", number, page, text from best join passages using (artifact_id, number)
    order by score desc, place`);

  const scored = rows.flatMap((row) => {
    const tokens = tokensOf(row.text);
    if (!phrases.every((phrase) => hasPhrase(tokens, phrase))) return [];
    // The file's name counts only for the words that the passage lacks, as "Acme" in "Acme deposit".
    const lacking = words.map(({ forms }, index) =>
      tokens.some(({ term }) => forms.has(term)) ? 0 : (rarities[index] ?? 0),
    );
    const nameScore = NAME_WEIGHT * scoreText(names.get(row.artifactId) ?? [], words, lacking);
    const terms = new Set(termsOf([...tokens, ...(names.get(row.artifactId) ?? [])]).map(({ term }) => term));
    const coverage = words.filter(({ forms }) => forms.keys().some((form) => terms.has(form))).length / words.length;
    return { row: { ...row, coverage }, score: scoreText(tokens, words, rarities) + nameScore };
  });
  const found: Found[] = scored.sort((a, b) => b.score - a.score).map(({ row }) => row);
  return { found, isCut: phrases.length > 0 && rows.length === limit };
}
