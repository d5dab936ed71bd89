import { inArray, sql } from "drizzle-orm";
import { fromDrizzle } from "pg-boss";
import type { Database } from "@/db/database";
import { type ArtifactRow, artifacts, staleTexts } from "@/db/schema/artifacts";
import type { Services } from "@/lib/platform/services";

/** `lib/views/index-text.ts` works on it. */
export const INDEX_QUEUE = "index-text";
const STALE_BATCH = 200;
const MAX_INDEXED_FILE_BYTES = 256 * 2 ** 20;

export type IndexJob = { id: string; ownerId: string };

const mayHoldText = ({ body, kind, contentType, sizeBytes }: ArtifactRow) =>
  sizeBytes > 0 &&
  sizeBytes <= MAX_INDEXED_FILE_BYTES &&
  body !== "uri" &&
  !["exodus", "ifc", "visualization"].includes(kind) &&
  !/^(image\/(?!tiff)|audio\/|video\/)/.test(contentType);

/** Makes the text inside an artifact searchable, shortly after. Give the transaction that adds it, so that none is missed. */
export async function queueTextIndexing({ jobs }: Services, tx: Database, artifact: ArtifactRow) {
  if (!mayHoldText(artifact)) return;
  await jobs.send(INDEX_QUEUE, { id: artifact.id, ownerId: artifact.ownerId }, { db: fromDrizzle(tx, sql) });
}

/** Queues the files that earlier readers indexed, behind any new file. Each keeps its old text until it is read. */
export async function queueStaleTexts({ db, jobs, background }: Services) {
  const queueBatch = () =>
    db.transaction(async (tx) => {
      const batch = tx.select().from(staleTexts).limit(STALE_BATCH).for("update", { skipLocked: true });
      const ids = (await batch).map(({ artifactId }) => artifactId);
      if (ids.length === 0) return false;
      await tx.delete(staleTexts).where(inArray(staleTexts.artifactId, ids));
      const rows = await tx.select().from(artifacts).where(inArray(artifacts.id, ids));
      for (const { id, ownerId } of rows.filter(mayHoldText)) {
        await jobs.send(INDEX_QUEUE, { id, ownerId }, { priority: -1, db: fromDrizzle(tx, sql) });
      }
      return true;
    });
  while (!background.signal.aborted && (await queueBatch()));
}
