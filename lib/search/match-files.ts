import { and, ilike, lt, or, type SQL, sql } from "drizzle-orm";
import { containing, type Database, only } from "@/db/database";
import { artifacts, withoutAccents } from "@/db/schema/artifacts";
import type { Narrowing } from "@/lib/artifacts/catalog/list-artifacts";
import type { Word } from "./parse-query";

const MAX_CANDIDATES = 4000;
/** Fetching a file that an index has named costs as much as checking this many in the order of their list. */
const CANDIDATE_COST = 4;
/** Checking each label of a shorter list takes less than reading an index of everyone's. */
const LONG_LIST_FILES = 2000;
/** An index of trigrams cannot find less. */
const MIN_INDEXED_LABEL = 3;

/** Something that a file must have: `label` in its name, tags or description, or else all of `words` in its text. */
export type Demand = { label?: string; words: Word[] };
/** `sources` are the lists that are searched, each of which an index gives newest first. */
export type FileQuery = { demands: Demand[]; sources: SQL[] };
/** Every file from the position `floor` up that may match is among `files`. At a floor of 0, there are no others. */
type Candidates = { files: [position: number, id: string][]; floor: number };

const { id, position } = artifacts;
const hasLabel = (label: string) => ilike(artifacts.searchLabel, withoutAccents(sql`${containing(label)}`));
const formsOf = ({ forms }: Word) => sql`${sql.param([...forms.keys()])}::text[]`;
const below = (before?: number) => (before === undefined ? undefined : lt(position, before));

/** With EXISTS, the planner may first read every file that has the word. */
const hasWord = (word: Word) =>
  sql`(select true from postings where term = any(${formsOf(word)}) and artifact_position = ${position} limit 1)`;

/** COALESCE keeps the planner from using the labels' index, which would give all the matches and not a page. */
function meetsAll(demands: Demand[]) {
  const met = demands.map(({ label, words }) =>
    or(label === undefined ? undefined : hasLabel(label), and(...words.map(hasWord))),
  );
  return sql`coalesce(${and(...met) ?? sql`false`}, false)`;
}

const furthest = <Found extends Candidates>(all: Found[]) =>
  all.toSorted((a, b) => a.floor - b.floor || a.files.length - b.files.length)[0];

/**
 * Reads the newest `count` files with each word and each label, and gives those of the demand that is rarest there.
 * Gives none where the lists themselves reach as far back for the same work: the words are common, or the lists short.
 */
async function findCandidates(db: Database, { demands, sources }: FileQuery, count: number, before?: number) {
  const newest = (files: SQL) => sql`(
    select json_build_object('files', coalesce(json_agg(json_build_array(position, id)), '[]'),
      'floor', case when count(*) < ${count} then 0 else min(position) end)
    from (select distinct * from (${files}) each(position, id) order by position desc limit ${count}) newest)`;
  const withWord = (word: Word) => sql`
    select posting.* from unnest(${formsOf(word)}) form, lateral (
      select distinct on (artifact_position) artifact_position, artifact_id from postings
      where term = form and artifact_position < ${before ?? Number.MAX_SAFE_INTEGER}
      order by artifact_position desc limit ${count}) posting`;
  const inEachSource = (select: (source: SQL | undefined) => SQL) =>
    sql.join(
      sources.map((source) => sql`(${select(and(source, below(before)))})`),
      sql` union all `,
    );
  const withLabel = (label: string) =>
    inEachSource((source) => {
      const isLong = sql`exists (select from artifacts where ${source} order by position desc offset ${LONG_LIST_FILES})`;
      const where = (condition: SQL) =>
        sql`(select position, id from artifacts where ${source} and ${condition} order by position desc limit ${count})`;
      const checked = where(sql`not ${isLong} and coalesce(${hasLabel(label)}, false)`);
      return sql`${checked} union all ${where(sql`${isLong} and ${hasLabel(label)}`)}`;
    });
  const listFloors = inEachSource(
    (source) =>
      sql`select position from artifacts where ${source} order by position desc offset ${count * CANDIDATE_COST} limit 1`,
  );
  const indexed = demands.filter(({ label }) => label === undefined || label.length >= MIN_INDEXED_LABEL);
  const probes = indexed.map(
    ({ label, words }) => sql`json_build_object(
        'byLabel', ${label === undefined ? sql`null` : newest(withLabel(label))},
        'byWord', json_build_array${words.length > 0 ? words.map((word) => newest(withWord(word))) : sql`()`})`,
  );
  if (probes.length === 0) return undefined;
  const { found, listFloor } = only(
    await db.execute<{ found: { byLabel: Candidates | null; byWord: Candidates[] }[]; listFloor: number }>(sql`
      select to_json(array[${sql.join(probes, sql`, `)}]) as found,
        (select coalesce(max(position), 0)::float8 from (${listFloors}) floors) as "listFloor"`),
  );
  const best = furthest(
    found.map(({ byLabel, byWord }, index) => {
      const either = [byLabel, furthest(byWord)].filter((candidates) => candidates != null);
      const floor = Math.max(...either.map(({ floor }) => floor));
      const files = either.flatMap(({ files }) => files).filter(([position]) => position >= floor);
      return { floor, files, demands: indexed.slice(index, index + 1) };
    }),
  );
  return best && best.floor <= listFloor ? best : undefined;
}

function narrowingTo(demands: Demand[], candidates: Candidates | undefined, before?: number): Narrowing {
  const ids = candidates?.files.map(([, id]) => id);
  const among = ids ? sql`${id} = any(${sql.param(ids)}::uuid[])` : below(before);
  return { condition: and(among, meetsAll(demands)), isFew: Boolean(ids) };
}

/** Narrows a list in any order to the files that meet every demand. */
export async function matchFiles(db: Database, query: FileQuery) {
  const candidates = await findCandidates(db, query, MAX_CANDIDATES / 4);
  return narrowingTo(query.demands, candidates?.floor === 0 ? candidates : undefined);
}

/**
 * The newest `count` files before a position that meet every demand. It goes back a stretch at a time, so its work
 * depends on how far apart they lie, and not on how many there are. The demand that is rarest in the first stretch
 * leads the others. `read` gives a narrowed list's newest files.
 */
export async function matchNewestFiles<File>(
  db: Database,
  query: FileQuery,
  { count, before }: { count: number; before?: number },
  read: (count: number, narrowing: Narrowing) => Promise<File[]>,
) {
  const files: File[] = [];
  let { demands } = query;
  for (let size = count + 10, checked = size; ; checked += size) {
    const candidates = await findCandidates(db, { ...query, demands }, size, before);
    files.push(...(await read(count - files.length, narrowingTo(query.demands, candidates, before))));
    if (!candidates?.floor || files.length >= count) return files;
    ({ demands, floor: before } = candidates);
    // Twice what would fill the rest at the rate so far.
    size = Math.min(Math.ceil((2 * (count - files.length) * checked) / files.length) + 10, MAX_CANDIDATES);
  }
}
