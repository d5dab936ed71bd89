import { and, eq, gt, gte, isNotNull, isNull, lt, or, sql } from "drizzle-orm";
import { artifacts } from "@/db/schema/artifacts";
import { type IndexedFile, indexedFiles, passages, passageVectors } from "@/db/schema/search";
import { isReady } from "@/lib/artifacts/artifact";
import { vectorKindOf } from "@/lib/models/embedding-prefixes";
import { listModels } from "@/lib/models/list-models";
import { requestEmbeddings } from "@/lib/models/request-embeddings";
import type { Services } from "@/lib/platform/services";
import { packVector } from "./vectors";

const QUEUE = "embed-passages";
const PASSAGES_PER_TURN = 64;
const SHORTENED_CHARACTERS = 400;
const RUN_MILLISECONDS = 5 * 60_000;
const MAX_FAILURES = 3;

export async function embeddingModelName(services: Services) {
  const preferred = (await listModels(services)).find(({ capabilities }) => capabilities.includes("embedding"));
  return preferred && vectorKindOf(preferred.model);
}

export async function queueEmbedding(services: Services) {
  if (await embeddingModelName(services)) await services.jobs.send(QUEUE, {});
}

async function embedNextPassages(services: Services, file: IndexedFile, userId: string, model: string) {
  const { db } = services;
  const { artifactId } = file;
  const from = file.embeddedWith === model ? file.embeddedCount : 0;
  const embeddedCount = Math.min(from + PASSAGES_PER_TURN, file.embeddableCount);
  const isFile = eq(indexedFiles.artifactId, artifactId);
  const embeddingTriedAt = new Date();
  await db.update(indexedFiles).set({ embeddingTriedAt }).where(isFile);
  const rows = await db
    .select({ text: passages.text })
    .from(passages)
    .where(and(eq(passages.artifactId, artifactId), gte(passages.number, from), lt(passages.number, embeddedCount)))
    .orderBy(passages.number);
  const embed = (characters?: number) => {
    const texts = rows.map(({ text }) => text.slice(0, characters).toWellFormed());
    return requestEmbeddings(services, { texts, purpose: "document", userId });
  };
  // A passage of figures can have more tokens than a small model takes, and llama.cpp then refuses them all.
  const answer = await embed().catch(() => embed(SHORTENED_CHARACTERS));
  await db.transaction(async (tx) => {
    // Indexing the file again clears the time, and these vectors are then of a text that has gone.
    const isSameText = and(isFile, eq(indexedFiles.embeddingTriedAt, embeddingTriedAt));
    if (answer.model !== model) return;
    const { count } = await tx.update(indexedFiles).set({ embeddedWith: model, embeddedCount }).where(isSameText);
    if (count === 0) return;
    await tx
      .delete(passageVectors)
      .where(and(eq(passageVectors.artifactId, artifactId), gte(passageVectors.number, from)));
    const added = answer.vectors.map((numbers, index) => ({
      artifactId,
      number: from + index,
      ...packVector(numbers),
    }));
    await tx.insert(passageVectors).values(added);
  });
}

/** Files take turns, so that neither a long one nor one that the model refuses holds up the others. */
async function embedWaitingFiles(services: Services) {
  const { db, log } = services;
  const { embeddedWith, embeddedCount, embeddableCount, embeddingTriedAt, readAs } = indexedFiles;
  const deadline = Date.now() + RUN_MILLISECONDS;
  let failures = 0;
  for (let model = await embeddingModelName(services); model; model = await embeddingModelName(services)) {
    const isBehind = or(isNull(embeddedWith), sql`${embeddedWith} <> ${model}`, lt(embeddedCount, embeddableCount));
    const waiting = await db
      .select({ file: indexedFiles, ownerId: artifacts.ownerId })
      .from(indexedFiles)
      .innerJoin(artifacts, eq(artifacts.id, indexedFiles.artifactId))
      .where(and(isNotNull(readAs), gt(embeddableCount, 0), isBehind, isReady(services.now())))
      .orderBy(sql`${embeddingTriedAt} nulls first`, sql`${artifacts.position} desc`)
      .limit(50);
    if (waiting.length === 0) return;
    for (const { file, ownerId } of waiting) {
      if (failures >= MAX_FAILURES || Date.now() > deadline || services.background.signal.aborted) return;
      await embedNextPassages(services, file, ownerId, model).catch((error) => {
        failures++;
        log.warn({ err: error, artifactId: file.artifactId }, "A file could not be embedded for search");
      });
    }
  }
}

/** It also runs every minute, which is how a new model, or a server that is back, is noticed. */
export async function startEmbedding(services: Services) {
  const { jobs } = services;
  await jobs.createQueue(QUEUE, { policy: "stately", retryLimit: 0 });
  await jobs.work(QUEUE, { pollingIntervalSeconds: 2 }, () => embedWaitingFiles(services));
  await jobs.schedule(QUEUE, "* * * * *");
}
