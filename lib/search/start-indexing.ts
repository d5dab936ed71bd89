import { INDEX_QUEUE, type IndexJob, LONG_INDEX_QUEUE, queueStaleTexts } from "@/lib/artifacts/index-text";
import type { Services } from "@/lib/platform/services";
import { queueEmbedding, startEmbedding } from "./embed-passages";
import { indexFile } from "./index-file";

/** OCR can take an hour, and must not hold up other files. */
const OCR_QUEUE = "index-ocr";
const RETRIES = { retryLimit: 3, retryDelay: 30, retryBackoff: true };

export async function startIndexing(services: Services) {
  const { jobs, workers, log } = services;
  await startEmbedding(services);
  for (const queue of [OCR_QUEUE, LONG_INDEX_QUEUE, INDEX_QUEUE]) {
    const isLong = queue !== INDEX_QUEUE;
    async function work({ id, data }: { id: string; data: IndexJob }) {
      try {
        const { awaitsOcr } = await workers.forUser(data.ownerId, () => indexFile(services, data, queue === OCR_QUEUE));
        if (awaitsOcr) await jobs.send(OCR_QUEUE, data);
      } catch (error) {
        log.warn({ err: error, artifactId: data.id }, "A file could not be indexed for search");
        await jobs.fail(queue, id);
      }
    }
    await jobs.createQueue(queue, { ...RETRIES, ...(isLong && { expireInSeconds: 6 * 3600 }) });
    const pace = { batchSize: isLong ? 1 : 50, pollingIntervalSeconds: isLong ? 2 : 0.5 };
    await jobs.work<IndexJob>(queue, pace, async (batch) => {
      for (const job of batch) await work(job);
      await queueEmbedding(services);
    });
  }
  services.background.run("Queueing old files for search", () => queueStaleTexts(services));
}
