import { and, eq, isNull, sql } from "drizzle-orm";
import { fromDrizzle } from "pg-boss";
import type { Database } from "@/db/database";
import { type ArtifactRow, artifacts, artifactTexts } from "@/db/schema/artifacts";
import { requireDiskRoom } from "@/lib/platform/disk-space";
import type { Services } from "@/lib/platform/services";
import { selectArtifacts } from "./artifact";
import { localPathOf } from "./open-artifact";

const QUEUE = "index-text";
const MAX_INDEXED_CHARACTERS = 200_000;
const MAX_INDEXED_FILE_BYTES = 256 * 2 ** 20;

type Job = { id: string; ownerId: string };

const mayHoldText = ({ body, kind, contentType, sizeBytes }: ArtifactRow) =>
  sizeBytes > 0 &&
  sizeBytes <= MAX_INDEXED_FILE_BYTES &&
  body !== "uri" &&
  !["exodus", "ifc", "visualization"].includes(kind) &&
  !/^(image|audio|video)\//.test(contentType);

/** Makes the text inside an artifact searchable, shortly after. Give the transaction that adds it, so that none is missed. */
export async function queueTextIndexing({ jobs }: Services, tx: Database, artifact: ArtifactRow) {
  if (!mayHoldText(artifact)) return;
  await jobs.send(QUEUE, { id: artifact.id, ownerId: artifact.ownerId }, { db: fromDrizzle(tx, sql) });
}

async function indexText(services: Services, { id, ownerId }: Job) {
  const { db, workers } = services;
  // One in the bin is read too, since it may come back.
  const [artifact] = await selectArtifacts(db, ownerId).where(and(eq(artifacts.id, id), isNull(artifacts.purgedAt)));
  if (!artifact) return;
  const { fileName, contentType } = artifact;
  const path = await localPathOf(services, artifact);
  const content = await workers.run("extractText", {
    path,
    fileName,
    contentType,
    maxCharacters: MAX_INDEXED_CHARACTERS,
  });
  await requireDiskRoom(services.config, content.length, { shareOfReserve: 0.25 });
  if (content.trim()) await db.insert(artifactTexts).values({ artifactId: id, content }).onConflictDoNothing();
}

export async function startTextIndexing(services: Services) {
  await services.jobs.createQueue(QUEUE, { retryLimit: 3, retryDelay: 30, retryBackoff: true });
  await services.jobs.work<Job>(QUEUE, { batchSize: 50, pollingIntervalSeconds: 0.5 }, async (batch) => {
    for (const job of batch) {
      await indexText(services, job.data).catch(async (error) => {
        services.log.warn({ err: error, artifactId: job.data.id }, "A file could not be indexed for search");
        await services.jobs.fail(QUEUE, job.id);
      });
    }
  });
}
