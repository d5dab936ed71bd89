import { sql } from "drizzle-orm";
import { requestEmbeddings } from "@/lib/models/request-embeddings";
import type { Services } from "@/lib/platform/services";
import { embeddingModelName } from "./embed-passages";
import type { Found } from "./rank-by-words";
import type { ScopedFile } from "./scoped-files";
import { packVector, similarity } from "./vectors";

/** Every vector is compared, since the embedded PostgreSQL has no index for them. */
const MAX_COMPARED_PASSAGES = 50_000;
const CANDIDATES = 300;
const MIN_SIMILARITY = 0.2;
const TIMEOUT_MS = 15_000;

type Request = { files: ScopedFile[]; query: string; userId: string; signal: AbortSignal };

/** The passages nearest to the query in meaning, best first. There are none without an embedding model. */
export async function rankByMeaning(services: Services, { files, query, userId, signal }: Request) {
  const notes: string[] = [];
  const model = await embeddingModelName(services);
  if (!model) return { found: [], notes };
  const countOf = ({ index }: ScopedFile) => (index?.embeddedWith === model ? index.embeddedCount : 0);
  const behind = files.filter((file) => countOf(file) < (file.index?.embeddableCount ?? 0)).length;
  if (behind > 0) notes.push(`Search by meaning is not ready for ${behind} of the files. Their words were searched.`);
  let room = MAX_COMPARED_PASSAGES;
  const compared = files.filter((file) => {
    room -= countOf(file);
    return countOf(file) > 0 && room >= 0;
  });
  if (room < 0) notes.push(`Only the newest ${compared.length} files were searched by meaning, and the rest by words.`);
  if (compared.length === 0) return { found: [], notes };

  const answer = await requestEmbeddings(services, {
    texts: [query],
    purpose: "query",
    userId,
    signal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
  }).catch((error) => services.log.warn({ err: error }, "A query could not be embedded"));
  const numbers = answer?.vectors[0];
  if (!numbers) return { found: [], notes: ["The embedding model did not answer, so only words were searched."] };

  // The signs choose the candidates in the database, and the full vectors then order them.
  const rows = await services.db.execute<Found & { vector: Buffer }>(sql`
    with nearest as (
      select artifact_id, number, vector from passage_vectors
      where artifact_id = any(${sql.param(compared.map(({ id }) => id))}::uuid[]) and length(signs) = ${numbers.length}
      order by bit_count(signs # (select ${packVector(numbers).signs}::text::varbit)) limit ${CANDIDATES}
    )
    select artifact_id as "artifactId", number, page, text, vector from nearest join passages using (artifact_id, number)`);
  const found: Found[] = rows
    .map(({ vector, ...row }) => ({ ...row, score: similarity(numbers, vector) }))
    .filter(({ score }) => score >= MIN_SIMILARITY)
    .sort((a, b) => b.score - a.score);
  return { found, notes };
}
