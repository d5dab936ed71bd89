import { and, eq, inArray, lt, notExists, sql } from "drizzle-orm";
import type { Database } from "@/db/database";
import { artifacts, renditions } from "@/db/schema/artifacts";
import { type BlobRow, blobs } from "@/db/schema/blobs";
import type { Services } from "@/lib/platform/services";

const BATCH_SIZE = 500;

const isUnused = (db: Database) =>
  and(
    eq(blobs.state, "ready"),
    notExists(db.select({ id: artifacts.id }).from(artifacts).where(eq(artifacts.blobId, blobs.id))),
    notExists(db.select({ name: renditions.name }).from(renditions).where(eq(renditions.blobId, blobs.id))),
  );

/** Bytes, then the row: a crash between the two leaves a marked row for the sweep. */
async function removeMarkedBlob(services: Services, blob: BlobRow) {
  await (await services.storage(blob.provider)).delete(blob.key);
  await services.cache.remove(blob.key);
  await services.db.delete(blobs).where(eq(blobs.id, blob.id));
}

async function leavingFailureToSweep(services: Services, remove: () => Promise<BlobRow[]>) {
  try {
    for (const blob of await remove()) await removeMarkedBlob(services, blob);
  } catch (error) {
    services.log.warn({ err: error }, "Bytes could not be removed; the next sweep will try again");
  }
}

export const discardPendingBlob = (services: Services, id: string) =>
  leavingFailureToSweep(services, async () =>
    services.db
      .update(blobs)
      .set({ state: "deleting" })
      .where(and(eq(blobs.id, id), eq(blobs.state, "pending")))
      .returning(),
  );

function markUnusedBlobs(db: Database, ids: string[]) {
  return db.transaction(async (tx) => {
    // Lock first, and look for users in a statement of its own, which sees whoever attached while we waited.
    await tx.select({ id: blobs.id }).from(blobs).where(inArray(blobs.id, ids)).orderBy(blobs.id).for("update");
    return tx
      .update(blobs)
      .set({ state: "deleting" })
      .where(and(inArray(blobs.id, ids), isUnused(tx)))
      .returning();
  });
}

/** Removes those of these blobs that nothing points at any more. */
export async function releaseBlobs(services: Services, ids: string[]) {
  if (ids.length > 0) await leavingFailureToSweep(services, () => markUnusedBlobs(services.db, ids));
}

/** Finishes what crashes and outages left: abandoned uploads, unused blobs and half-done deletions. */
export async function sweepBlobs(services: Services) {
  const { db } = services;
  const abandoned = await db
    .update(blobs)
    .set({ state: "deleting" })
    .where(and(eq(blobs.state, "pending"), lt(blobs.leaseExpiresAt, sql`now()`)))
    .returning({ id: blobs.id });

  for (;;) {
    const unused = await db.select({ id: blobs.id }).from(blobs).where(isUnused(db)).limit(BATCH_SIZE);
    if (unused.length === 0) break;
    await markUnusedBlobs(
      db,
      unused.map((blob) => blob.id),
    );
  }

  let leftoverBlobs = 0;
  for (;;) {
    const marked = await db.select().from(blobs).where(eq(blobs.state, "deleting")).limit(BATCH_SIZE);
    if (marked.length === 0) break;
    for (const blob of marked) await removeMarkedBlob(services, blob);
    leftoverBlobs += marked.length;
  }
  return { abandonedUploads: abandoned.length, leftoverBlobs };
}
