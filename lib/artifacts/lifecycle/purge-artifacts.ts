import { and, inArray, isNotNull, isNull, lte, type SQL } from "drizzle-orm";
import { artifacts, inlineBodies, renditions } from "@/db/schema/artifacts";
import { indexedFiles } from "@/db/schema/search";
import { BIN_DAYS } from "@/lib/contract/limits";
import type { Services } from "@/lib/platform/services";
import { releaseBlobs } from "../blobs/remove-blob";
import { removeCachedBody } from "../open-artifact";
import { addDays } from "./retention";

const BATCH_SIZE = 200;

function purgeBatch({ db, now }: Services, which: SQL | undefined) {
  return db.transaction(async (tx) => {
    // The lock looks at `which` again, so a pin or restore that came first wins.
    const rows = await tx
      .select({ id: artifacts.id, blobId: artifacts.blobId, body: artifacts.body })
      .from(artifacts)
      .where(and(which, isNull(artifacts.purgedAt)))
      .orderBy(artifacts.id)
      .limit(BATCH_SIZE)
      .for("update");
    const ids = rows.map((row) => row.id);
    await tx.update(artifacts).set({ purgedAt: now(), blobId: null, inlineBytes: 0 }).where(inArray(artifacts.id, ids));
    await tx.delete(inlineBodies).where(inArray(inlineBodies.artifactId, ids));
    await tx.delete(indexedFiles).where(inArray(indexedFiles.artifactId, ids));
    const made = await tx.delete(renditions).where(inArray(renditions.artifactId, ids)).returning();
    return { rows, blobIds: [...rows, ...made].flatMap((row) => row.blobId ?? []) };
  });
}

/** Turns the matching artifacts into tombstones, and removes the bytes that only they used. Gives their number. */
export async function purgeArtifacts(services: Services, which: SQL | undefined): Promise<number> {
  let count = 0;
  for (;;) {
    const { rows, blobIds } = await purgeBatch(services, which);
    if (rows.length === 0) return count;
    count += rows.length;
    await releaseBlobs(services, blobIds);
    for (const row of rows) await removeCachedBody(services, row);
  }
}

export async function purgeExpired(services: Services) {
  const isDue = and(lte(artifacts.expiresAt, services.now()), isNull(artifacts.deletedAt));
  return { expired: await purgeArtifacts(services, isDue) };
}

export async function purgeOldBin(services: Services) {
  const isDue = lte(artifacts.deletedAt, addDays(services.now(), -BIN_DAYS));
  return { emptiedFromBin: await purgeArtifacts(services, isDue) };
}

/** A rendition or text can be finished just after its source was purged. */
export async function clearLateRenditions({ db }: Services) {
  const tombstones = db.select({ id: artifacts.id }).from(artifacts).where(isNotNull(artifacts.purgedAt));
  await db.delete(renditions).where(inArray(renditions.artifactId, tombstones));
  await db.delete(indexedFiles).where(inArray(indexedFiles.artifactId, tombstones));
}
