import { setTimeout } from "node:timers/promises";
import type { Principal } from "@/lib/auth/principal";
import type { Services } from "@/lib/platform/services";
import { matchNewestFiles } from "./match-files";
import { parseQuery, type Query } from "./parse-query";
import { rankByMeaning } from "./rank-by-meaning";
import { type Found, rankByWords } from "./rank-by-words";
import { latestVersions, type OpenScope, openScope, type Scope } from "./scoped-files";
import { isAboutToBeRead, listNotSearched, queueUnread } from "./unread-files";

/** A scope of up to this many files is ranked whole. In a larger one, older files are chosen by the query's words. */
const WHOLE_SCOPE_FILES = 2000;
const FILES_PER_WORD = 200;
const WAIT_MILLISECONDS = 8000;
const FUSION_DAMPING = 10;

type Request = { query: string; scope: Scope; limit: number; signal: AbortSignal };

/** The newest files with all of the words, with all of the quoted ones, and with each. */
async function filesWithWords({ db }: Services, scope: OpenScope, { words }: Query) {
  const quoted = words.filter(({ isQuoted }) => isQuoted);
  const groups = [words, ...(quoted.length > 0 ? [quoted] : words.length > 1 ? words.map((word) => [word]) : [])];
  const pages = [];
  for (const group of groups) {
    const demands = group.map((word) => ({ words: [word] }));
    pages.push(
      await matchNewestFiles(db, { demands, sources: scope.sources }, { count: FILES_PER_WORD }, scope.newest),
    );
  }
  return { files: pages.flat(), isCut: pages.some(({ length }) => length === FILES_PER_WORD) };
}

/**
 * Reciprocal rank fusion: a passage gains from each ranking by its place there, since their scores do not compare.
 * One that has only a stray word of the query gains little for it, or it would pass the best match by meaning.
 */
function fuse(byWords: Found[], byMeaning: Found[] = []) {
  if (byMeaning.length === 0) return byWords;
  const fused = new Map<string, { passage: Found; score: number }>();
  for (const ranking of [byWords, byMeaning]) {
    for (const [place, passage] of ranking.entries()) {
      const key = `${passage.artifactId} ${passage.number}`;
      fused.set(key, {
        passage,
        score: (fused.get(key)?.score ?? 0) + (passage.coverage ?? 1) ** 2 / (FUSION_DAMPING + place),
      });
    }
  }
  return [...fused.values()].sort((a, b) => b.score - a.score).map(({ passage }) => passage);
}

/** The best passages among the files of a scope that the principal may see, and the files that it could not search. */
export async function searchPassages(services: Services, principal: Principal, request: Request) {
  const { db, now } = services;
  const { signal, limit } = request;
  const scope = await openScope(services, principal, request.scope);
  const deadline = performance.now() + WAIT_MILLISECONDS;
  let newest = await scope.newest(WHOLE_SCOPE_FILES);
  while (newest.some((file) => isAboutToBeRead(file, now())) && performance.now() < deadline) {
    await setTimeout(300, undefined, { signal });
    newest = await scope.newest(WHOLE_SCOPE_FILES);
  }
  const recent = latestVersions(newest);
  await queueUnread(services, recent, { withPictures: Object.values(request.scope).some(Boolean) });

  const query = await parseQuery(db, request.query);
  const older = newest.length === WHOLE_SCOPE_FILES ? await filesWithWords(services, scope, query) : undefined;
  const files = latestVersions([...recent, ...(older?.files ?? [])]);
  const [byWords, byMeaning] = await Promise.all([
    rankByWords(
      db,
      files.filter(({ index }) => index?.passageCount),
      query,
    ),
    // Quotes ask for those very words.
    query.phrases.length > 0
      ? undefined
      : rankByMeaning(services, { files, query: request.query, userId: principal.userId, signal }),
  ]);

  const names = new Map(files.map(({ id, fileName }) => [id, fileName]));
  const passages = fuse(byWords.found, byMeaning?.found)
    .slice(0, limit)
    .map(({ artifactId, page, text }) => ({
      artifactId,
      fileName: names.get(artifactId) ?? "",
      page: page ?? undefined,
      text,
    }));
  const unread = listNotSearched(recent);
  const notes = [
    files.length === 0 && "There are no files in this scope.",
    older?.isCut &&
      `Many files have these words. Ranked were the newest ${WHOLE_SCOPE_FILES} files and the newest ${FILES_PER_WORD} with each word; add a rarer word to reach others.`,
    older &&
      byMeaning?.found.length &&
      `Files older than the newest ${WHOLE_SCOPE_FILES} were found only by their words.`,
    byWords.isCut && "Too many passages have the quoted words to check them all. Add another word.",
    ...(byMeaning?.notes ?? []),
    ...unread.notes,
  ].filter((note) => typeof note === "string");
  return { passages, notSearched: unread.notSearched, ...(notes.length > 0 && { notes }) };
}
