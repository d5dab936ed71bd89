import { and, eq, inArray, isNull, lte, notExists, or, sql } from "drizzle-orm";
import type { Database } from "@/db/database";
import { artifacts, renditions } from "@/db/schema/artifacts";
import { type BlobRow, blobs } from "@/db/schema/blobs";
import { uploadParts } from "@/db/schema/uploads";
import type { Services } from "@/lib/platform/services";
import type { StorageProvider } from "@/lib/storage/artifact-storage";
import { walkBlobs } from "./walk-blobs";

/** The advisory lock that a backup holds, from before its snapshot until it has copied the bytes that this names. */
export const BACKUP_LOCK = 0x76697472;

const marked = { state: "deleting", leaseExpiresAt: null } as const;

export const isUnused = (db: Database) =>
  and(
    eq(blobs.state, "ready"),
    notExists(db.select({ id: artifacts.id }).from(artifacts).where(eq(artifacts.blobId, blobs.id))),
    notExists(db.select({ name: renditions.name }).from(renditions).where(eq(renditions.blobId, blobs.id))),
    notExists(db.select({ id: uploadParts.uploadId }).from(uploadParts).where(eq(uploadParts.blobId, blobs.id))),
  );

async function isBackupRunning(db: Database) {
  const [row] = await db.execute<{ free: boolean }>(
    sql`select pg_try_advisory_xact_lock_shared(${BACKUP_LOCK}) as free`,
  );
  return !row?.free;
}

/** Bytes, then the row: a crash between the two leaves a marked row for the sweep. */
async function removeMarkedBlob(services: Services, blob: BlobRow) {
  await (await services.storage(blob.provider)).delete(blob.key);
  await services.cache.remove(blob.key);
  await services.db.delete(blobs).where(eq(blobs.id, blob.id));
}

async function leavingFailureToSweep(services: Services, remove: () => Promise<void>) {
  try {
    await remove();
  } catch (error) {
    services.log.warn({ err: error }, "Bytes could not be removed; the next sweep will try again");
  }
}

/** Removes a blob that was written and not used. One that became ready stays. */
export const discardPendingBlob = (services: Services, blob: BlobRow) =>
  leavingFailureToSweep(services, async () => {
    const { db } = services;
    const [current] = await db.select({ state: blobs.state }).from(blobs).where(eq(blobs.key, blob.key));
    if (current?.state === "ready") return;
    // A commit whose answer was lost may still be on its way: the mark waits for it, and then matches nothing.
    const isPending = and(eq(blobs.id, blob.id), eq(blobs.state, "pending"));
    const discarded = await db.update(blobs).set(marked).where(isPending).returning();
    // With no row, the sweep took the write for abandoned, and the bytes may have arrived after it.
    if (discarded.length > 0 || !current) await removeMarkedBlob(services, blob);
  });

export function markUnusedBlobs(db: Database, ids: string[]) {
  return db.transaction(async (tx) => {
    // Lock first, and look for users in a statement of its own, which sees whoever attached while we waited.
    await tx.select({ id: blobs.id }).from(blobs).where(inArray(blobs.id, ids)).orderBy(blobs.id).for("update");
    return tx
      .update(blobs)
      .set(marked)
      .where(and(inArray(blobs.id, ids), isUnused(tx)))
      .returning();
  });
}

/** Removes those of these blobs that nothing points at any more. */
export async function releaseBlobs(services: Services, ids: string[]) {
  if (ids.length === 0) return;
  await leavingFailureToSweep(services, async () => {
    const unused = await markUnusedBlobs(services.db, ids);
    if (await isBackupRunning(services.db)) return;
    for (const blob of unused) await removeMarkedBlob(services, blob);
  });
}

/** Gives the number removed. A provider that fails holds up no other; its error is thrown at the end. */
export async function removeMarkedBlobs(services: Services) {
  const { db } = services;
  const isDue = and(
    eq(blobs.state, "deleting"),
    or(isNull(blobs.leaseExpiresAt), lte(blobs.leaseExpiresAt, sql`now()`)),
  );
  const failures = new Map<StorageProvider, unknown>();
  let removed = 0;
  await walkBlobs(db, isDue, async (blob) => {
    if (failures.has(blob.provider) || (await isBackupRunning(db))) return;
    try {
      await removeMarkedBlob(services, blob);
      removed++;
    } catch (error) {
      failures.set(blob.provider, error);
    }
  });
  for (const error of failures.values()) throw error;
  return removed;
}
