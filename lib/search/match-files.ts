import { and, ilike, or, type SQL, sql } from "drizzle-orm";
import { containing, type Database } from "@/db/database";
import { artifacts, withoutAccents } from "@/db/schema/artifacts";
import type { Narrowing } from "@/lib/artifacts/catalog/list-artifacts";
import type { Word } from "./parse-query";

const MAX_RARE_FILES = 1000;
/** An index of trigrams cannot find less. */
const MIN_INDEXED_LABEL = 3;

/** Something that a file must have: `label` in its name, tags or description, or else all of `words` in its text. */
export type Demand = { label?: string; words: Word[] };

export const hasLabel = (label: string) => ilike(artifacts.searchLabel, withoutAccents(sql`${containing(label)}`));
export const isAmong = (ids: string[]) => sql`${artifacts.id} = any(${sql.param(ids)}::uuid[])`;
const isFormOf = ({ forms }: Word) => sql`term = any(${sql.param([...forms.keys()])}::text[])`;

/** With EXISTS, the planner may first read every file that has the word. */
const hasWord = (word: Word) =>
  sql`(select true from postings where ${isFormOf(word)} and artifact_id = ${artifacts.id} limit 1)`;

/** The ids that a statement gives, if they are few. */
async function fewOf(db: Database, statement: SQL) {
  const [found] = await db.execute<{ ids: string[] | null }>(sql`
    select case when count(*) <= ${MAX_RARE_FILES} then coalesce(json_agg(id), '[]') end as ids
    from (${statement} limit ${sql.raw(String(MAX_RARE_FILES + 1))}) found(id)`);
  return found?.ids ?? undefined;
}

async function fewMeeting(db: Database, { label, words }: Demand, visible: SQL | undefined) {
  if (label !== undefined && label.length < MIN_INDEXED_LABEL) return undefined;
  let byText: string[] | undefined = words.length > 0 ? undefined : [];
  for (const word of words) byText ??= await fewOf(db, sql`select artifact_id from postings where ${isFormOf(word)}`);
  if (!byText || label === undefined) return byText;
  const byLabel = await fewOf(db, sql`select id from artifacts where ${and(visible, hasLabel(label))}`);
  return byLabel && [...byLabel, ...byText];
}

/**
 * Narrows a list to the files that meet every demand. If few files meet one of them, the indexes name those. Otherwise
 * the words are common, and checking files in the list's order soon fills a page. Neither grows with the library.
 */
export async function matchFiles(db: Database, demands: Demand[], visible: SQL | undefined): Promise<Narrowing> {
  const met = demands.map(({ label, words }) =>
    or(label === undefined ? undefined : hasLabel(label), and(...words.map(hasWord))),
  );
  // COALESCE keeps the planner from using the labels' index, which would give all the matches and not a page.
  const condition = sql`coalesce(${and(...met) ?? sql`false`}, false)`;
  for (const demand of demands) {
    const ids = await fewMeeting(db, demand, visible);
    if (ids) return { condition: and(isAmong(ids), condition), isFew: true };
  }
  return { condition, isFew: false };
}
