import { and, gte, ilike, lt, or, type SQL, sql } from "drizzle-orm";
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
const MAX_LABEL_PIECES = 4;
/** A demand goes on narrowing the rarest one's files while it has at most this many times as many. */
const USEFUL_DENSITY = 8;

/** Something that a file must have: `label` in its name, tags or description, or else all of `words` in its text. */
export type Demand = { label?: string; words: Word[] };
/** `sources` are the lists that are searched, each of which an index gives newest first. */
export type FileQuery = { demands: Demand[]; sources: SQL[] };
/** Every file from the position `floor` up that may match is among `positions`. At a floor of 0, there are no others. */
type Candidates = { positions: number[]; floor: number };
/** The files from `floor` up. Without `positions`, each file of the lists is checked. */
type Stretch = { floor: number; positions?: number[]; demands: Demand[] };

const { position } = artifacts;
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

/** The candidates that reach furthest back, without those that another list rules out. There must be a list. */
function meetingAll(lists: Candidates[]): Candidates {
  const [furthest, ...others] = lists.toSorted((a, b) => a.floor - b.floor) as [Candidates];
  const positions = others.reduce((left, { positions, floor }: Candidates) => {
    const known = new Set(positions);
    return left.filter((position) => position < floor || known.has(position));
  }, furthest.positions);
  return { positions, floor: furthest.floor };
}

function meetingAny(lists: Candidates[]): Candidates {
  const floor = Math.max(...lists.map(({ floor }) => floor));
  return { floor, positions: lists.flatMap(({ positions }) => positions).filter((position) => position >= floor) };
}

/** The index of trigrams would read all the files of each common word, so a label's words are looked up one by one. */
function piecesOf(label: string) {
  const pieces = label.split(/\s+/).filter(({ length }) => length >= MIN_INDEXED_LABEL);
  return pieces.length > 0 ? pieces.slice(0, MAX_LABEL_PIECES) : [label];
}

/**
 * Reads the newest `count` files with each word and each label, and gives those that may meet every demand, with the
 * demands that are worth reading again.
 * Gives only a floor where the lists themselves reach further back for the same work: the words are common, or the
 * lists short.
 */
async function findCandidates(
  db: Database,
  { demands, sources }: FileQuery,
  count: number,
  before?: number,
): Promise<Stretch | undefined> {
  const newest = (files: SQL) => sql`(
    select json_build_object('positions', coalesce(array_agg(position), '{}'),
      'floor', case when count(*) < ${count} then 0 else min(position) end)
    from (select distinct * from (${files}) each(position) order by position desc limit ${count}) newest)`;
  const withWord = (word: Word) => sql`
    select posting.* from unnest(${formsOf(word)}) form, lateral (
      select distinct artifact_position from postings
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
        sql`(select position from artifacts where ${source} and ${condition} order by position desc limit ${count})`;
      const checked = where(sql`not ${isLong} and coalesce(${hasLabel(label)}, false)`);
      return sql`${checked} union all ${where(sql`${isLong} and ${hasLabel(label)}`)}`;
    });
  const listFloors = inEachSource(
    (source) =>
      sql`select position from artifacts where ${source} order by position desc offset ${count * CANDIDATE_COST} limit 1`,
  );
  const indexed = demands.filter(({ label }) => label === undefined || label.length >= MIN_INDEXED_LABEL);
  const listOf = (selects: SQL[]) => sql`json_build_array(${sql.join(selects.map(newest), sql`, `)})`;
  const probes = indexed.map(
    ({ label, words }) =>
      sql`json_build_array(${listOf(label === undefined ? [] : piecesOf(label).map(withLabel))}, ${listOf(words.map(withWord))})`,
  );
  if (probes.length === 0) return undefined;
  const { found, listFloor } = only(
    await db.execute<{ found: [byLabel: Candidates[], byWords: Candidates[]][]; listFloor: number }>(sql`
      select to_json(array[${sql.join(probes, sql`, `)}]) as found,
        (select coalesce(max(position), 0)::float8 from (${listFloors}) floors) as "listFloor"`),
  );
  const byDemand = found.map((ways) => meetingAny(ways.filter(({ length }) => length > 0).map(meetingAll)));
  const best = meetingAll(byDemand);
  if (best.floor > listFloor) return { floor: listFloor, demands: indexed };
  const top = Math.max(...found.flat(2).map(({ positions }) => Math.max(0, ...positions)));
  const isUseful = ({ floor }: Candidates) => (top - floor) * USEFUL_DENSITY >= top - best.floor;
  return { ...best, demands: indexed.filter((_, index) => isUseful(byDemand[index] as Candidates)) };
}

function narrowingTo(demands: Demand[], { positions, floor = 0 }: Partial<Stretch> = {}, before?: number): Narrowing {
  const among = positions
    ? sql`${position} = any(${`{${positions}}`}::text::bigint[])`
    : and(below(before), gte(position, floor));
  return { condition: and(among, meetsAll(demands)), isFew: Boolean(positions) };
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
