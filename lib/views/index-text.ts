import { and, eq, isNull } from "drizzle-orm";
import { artifacts, artifactTexts } from "@/db/schema/artifacts";
import { type Artifact, selectArtifacts } from "@/lib/artifacts/artifact";
import { INDEX_QUEUE, type IndexJob } from "@/lib/artifacts/index-text";
import { localPathOf } from "@/lib/artifacts/open-artifact";
import { ensureRendition, localPathOfRendition } from "@/lib/artifacts/renditions";
import { isAppError } from "@/lib/errors";
import { requireDiskRoom } from "@/lib/platform/disk-space";
import type { Services } from "@/lib/platform/services";
import { withOcr } from "./reading/open-reading";
import { viewOf } from "./views";

/** OCR can take an hour, and must not hold up other files. */
const OCR_QUEUE = "index-ocr";
const MAX_INDEXED_CHARACTERS = 200_000;

async function wordsOf(services: Services, artifact: Artifact, queue: string) {
  const { workers, jobs } = services;
  const { id, ownerId, fileName, contentType } = artifact;
  const maxCharacters = MAX_INDEXED_CHARACTERS;
  const recipe = viewOf(artifact)?.textRecipe?.(services, artifact);
  if (!recipe) {
    const path = await localPathOf(services, artifact);
    return workers.run("extractText", { path, fileName, contentType, maxCharacters });
  }
  const base = await ensureRendition(services, artifact, recipe);
  if (queue !== OCR_QUEUE && base.summary.scans?.length) await jobs.send(OCR_QUEUE, { id, ownerId }, { startAfter: 1 });
  const path =
    queue === OCR_QUEUE ? (await withOcr(services, artifact, base)).path : await localPathOfRendition(services, base);
  return (await workers.run("readStretch", { path, maxCharacters })).text;
}

async function indexText(services: Services, { id, ownerId }: IndexJob, queue: string) {
  const { db } = services;
  // One in the bin is read too, since it may come back.
  const [artifact] = await selectArtifacts(db, ownerId).where(and(eq(artifacts.id, id), isNull(artifacts.purgedAt)));
  if (!artifact) return;
  const content = await wordsOf(services, artifact, queue).catch((error) => {
    if (isAppError(error, "unreadable_file") || isAppError(error, "password_required")) return "";
    throw error;
  });
  if (!content.trim()) return;
  await requireDiskRoom(services.config, content.length, { shareOfReserve: 0.25 });
  const row = db.insert(artifactTexts).values({ artifactId: id, content });
  await (queue === OCR_QUEUE
    ? row.onConflictDoUpdate({ target: artifactTexts.artifactId, set: { content } })
    : row.onConflictDoNothing());
}

export async function startTextIndexing(services: Services) {
  for (const queue of [OCR_QUEUE, INDEX_QUEUE]) {
    const isOcr = queue === OCR_QUEUE;
    const retries = { retryLimit: 3, retryDelay: 30, retryBackoff: true };
    await services.jobs.createQueue(queue, { ...retries, ...(isOcr && { expireInSeconds: 6 * 3600 }) });
    await services.jobs.work<IndexJob>(
      queue,
      { batchSize: isOcr ? 1 : 50, pollingIntervalSeconds: isOcr ? 2 : 0.5 },
      async (batch) => {
        for (const job of batch) {
          await indexText(services, job.data, queue).catch(async (error) => {
            services.log.warn({ err: error, artifactId: job.data.id }, "A file could not be indexed for search");
            await services.jobs.fail(queue, job.id);
          });
        }
      },
    );
  }
}
