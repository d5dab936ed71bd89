import { and, eq } from "drizzle-orm";
import type { Database } from "@/db/database";
import { passages } from "@/db/schema/search";
import type { Artifact } from "@/lib/artifacts/artifact";
import { markPassage } from "./mark-passage";
import { parseQuery } from "./parse-query";
import { rankByWords, scoreText } from "./rank-by-words";
import { tokensOf } from "./terms";

const MAX_PASSAGES_ON_PAGE = 200;

/** A citation names only a file and a page. Its passage is the one there that best fits the words that cite it. */
export async function findCitedPassage(
  db: Database,
  artifact: Artifact,
  { page, claim }: { page?: number; claim: string },
) {
  const { words } = await parseQuery(db, claim.replace(/["“”„«»「」]/g, " "));
  const onPage = await db
    .select()
    .from(passages)
    .where(and(eq(passages.artifactId, artifact.id), eq(passages.page, page ?? 0)))
    .orderBy(passages.number)
    .limit(MAX_PASSAGES_ON_PAGE);
  const scored = onPage.map((passage) => ({ passage, score: scoreText(tokensOf(passage.text), words, []) }));
  const best = scored.sort((a, b) => b.score - a.score)[0]?.passage;
  if (best) return markPassage(best, words);
  const [anywhere] = (await rankByWords(db, [artifact], { words, phrases: [] })).found;
  // A passage of another page would pass for proof of a citation that is wrong.
  return anywhere && (page === undefined || anywhere.page === null) ? markPassage(anywhere, words) : null;
}
