import { and, eq, lt, sql } from "drizzle-orm";
import { blobs } from "@/db/schema/blobs";
import type { Services } from "@/lib/platform/services";
import { quarantineOrphans } from "../blobs/quarantine";
import { isUnused, markUnusedBlobs, removeMarkedBlobs } from "../blobs/remove-blob";
import { removeExpiredUploads } from "../uploads/upload";

const BATCH_SIZE = 500;

async function clearAbandonedUploads(services: Services) {
  const { db } = services;
  const expiredUploads = await removeExpiredUploads(services);
  const abandoned = await db
    .update(blobs)
    .set({ state: "deleting" })
    .where(and(eq(blobs.state, "pending"), lt(blobs.leaseExpiresAt, sql`now()`)))
    .returning({ id: blobs.id });
  return { abandonedUploads: expiredUploads + abandoned.length };
}

async function removeUnusedBlobs(services: Services) {
  const { db } = services;
  for (;;) {
    const unused = await db.select({ id: blobs.id }).from(blobs).where(isUnused(db)).limit(BATCH_SIZE);
    if (unused.length === 0) break;
    await markUnusedBlobs(
      db,
      unused.map((blob) => blob.id),
    );
  }
  return { leftoverBlobs: await removeMarkedBlobs(services) };
}

/** They finish what crashes and outages left: abandoned uploads, unused blobs, half-done deletions and stray bytes. */
export const blobSweeps = [clearAbandonedUploads, removeUnusedBlobs, quarantineOrphans];
