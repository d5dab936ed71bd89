import type { Artifact } from "@/lib/artifacts/artifact";
import { listArtifacts, type Narrowing } from "@/lib/artifacts/catalog/list-artifacts";
import { listOrders } from "@/lib/artifacts/catalog/list-orders";
import type { Principal } from "@/lib/auth/principal";
import type { ArtifactFilter } from "@/lib/contract/artifact";
import type { MarkedPassage } from "@/lib/contract/search";
import type { Services } from "@/lib/platform/services";
import { markPassage } from "./mark-passage";
import { type Demand, type FileQuery, matchFiles, matchNewestFiles } from "./match-files";
import { parseQuery, phrasesIn, type Query, termsToFind, withoutPhrases } from "./parse-query";
import { hasPhrase, rankByWords } from "./rank-by-words";
import { openScope } from "./scoped-files";
import { tokensOf } from "./terms";

const CANDIDATES_PER_FILE = 3;
/** A page for a phrase may stay short after so many reads of files that have its words. */
const MAX_ROUNDS = 5;

/** Each phrase and each other word. One that the query leaves out, such as "the", is not demanded. */
function demandsOf(text: string, { words }: Query): Demand[] {
  const labels = [...phrasesIn(text), ...withoutPhrases(text).split(/\s+/).filter(Boolean)];
  return labels.flatMap((label) => {
    const terms = termsToFind(label);
    const own = words.filter(({ term }) => terms.includes(term));
    return terms.length > 0 && own.length === 0 ? [] : { label, words: own };
  });
}

async function listMatches(services: Services, principal: Principal, filter: ArtifactFilter, query: FileQuery) {
  const { db } = services;
  if (filter.order === "expiry") return listArtifacts(services, principal, filter, await matchFiles(db, query));
  const page = listOrders.newest(filter);
  const read = async (limit: number, narrowing: Narrowing) =>
    (await listArtifacts(services, principal, { ...filter, limit }, narrowing)).artifacts;
  const before = filter.cursor ? Number.parseInt(filter.cursor, 10) : undefined;
  const { rows, nextCursor } = page.cut(await matchNewestFiles(db, query, { count: page.limit, before }, read));
  return { artifacts: rows, nextCursor };
}

/** A page of the library. With `q`, the files that have every word in their labels or text, each with its best passage. */
export async function searchLibrary(services: Services, principal: Principal, { q, ...filter }: ArtifactFilter) {
  const { db } = services;
  const passages = new Map<string, MarkedPassage>();
  if (!q) return { ...(await listArtifacts(services, principal, filter)), passages };

  const text = q.normalize();
  const query = await parseQuery(db, text);
  const { sources } = await openScope(services, principal, filter);
  const fileQuery = { demands: demandsOf(text, query), sources };
  const artifacts: Artifact[] = [];
  for (let { cursor } = filter, round = 1; ; round++) {
    const limit = filter.limit - artifacts.length;
    const page = await listMatches(services, principal, { ...filter, cursor, limit }, fileQuery);
    const { found } = await rankByWords(db, page.artifacts, query, CANDIDATES_PER_FILE);
    for (const passage of found) {
      if (!passages.has(passage.artifactId)) passages.set(passage.artifactId, markPassage(passage, query.words));
    }
    // So far a phrase's words are only known to be somewhere in the file.
    const matches = page.artifacts.filter(
      ({ id, searchLabel }) =>
        passages.has(id) || query.phrases.every((phrase) => hasPhrase(tokensOf(searchLabel ?? ""), phrase)),
    );
    const isFull = artifacts.push(...matches) === filter.limit;
    if (isFull || !page.nextCursor || round === MAX_ROUNDS) return { ...page, artifacts, passages };
    cursor = page.nextCursor;
  }
}
