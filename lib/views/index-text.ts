import { and, eq, isNull } from "drizzle-orm";
import { artifacts, artifactTexts } from "@/db/schema/artifacts";
import { type Artifact, selectArtifacts } from "@/lib/artifacts/artifact";
import { INDEX_QUEUE, type IndexJob, queueStaleTexts } from "@/lib/artifacts/index-text";
import { ensureRendition, localPathOfRendition } from "@/lib/artifacts/renditions";
import { isAppError } from "@/lib/errors";
import { requireDiskRoom } from "@/lib/platform/disk-space";
import type { Services } from "@/lib/platform/services";
import { textFileOf } from "./encoding";
import { withOcr } from "./reading/open-reading";
import { viewOf } from "./views";

/** OCR can take an hour, and must not hold up other files. */
const OCR_QUEUE = "index-ocr";
const LASTING_FAILURES = ["unreadable_file", "password_required", "limit_exceeded"];
const MAX_INDEXED_CHARACTERS = 200_000;

async function wordsOf(services: Services, artifact: Artifact, hasOcr: boolean) {
  const { workers } = services;
  const maxCharacters = MAX_INDEXED_CHARACTERS;
  const recipe = viewOf(artifact)?.textRecipe?.(services, artifact);
  if (!recipe)
    return { text: await workers.run("extractText", { ...(await textFileOf(services, artifact)), maxCharacters }) };
  const base = await ensureRendition(services, artifact, recipe);
  const path = hasOcr ? (await withOcr(services, artifact, base)).path : await localPathOfRendition(services, base);
  const { text } = await workers.run("readStretch", { path, maxCharacters });
  return { text, needsOcr: !hasOcr && Boolean(base.summary.scans?.length) };
}

async function indexText(services: Services, { id, ownerId }: IndexJob, queue: string) {
  const { db, jobs } = services;
  // One in the bin is read too, since it may come back.
  const [artifact] = await selectArtifacts(db, ownerId).where(and(eq(artifacts.id, id), isNull(artifacts.purgedAt)));
  if (!artifact) return;
  const words = await wordsOf(services, artifact, queue === OCR_QUEUE).catch((error) => {
    if (!isAppError(error) || !LASTING_FAILURES.includes(error.code)) throw error;
  });
  const content = words?.text ?? "";
  if (content.trim()) {
    await requireDiskRoom(services.config, content.length, { shareOfReserve: 0.25 });
    const row = db.insert(artifactTexts).values({ artifactId: id, content });
    await row.onConflictDoUpdate({ target: artifactTexts.artifactId, set: { content } });
  }
  if (words?.needsOcr) await jobs.send(OCR_QUEUE, { id, ownerId });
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
  services.background.run("Queueing old files for search", () => queueStaleTexts(services));
}
