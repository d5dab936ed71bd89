import { and, eq, lt, sql } from "drizzle-orm";
import { blobs } from "@/db/schema/blobs";
import type { Services } from "@/lib/platform/services";
import { quarantineOrphans } from "../blobs/quarantine";
import { isUnused, markUnusedBlobs, removeMarkedBlobs } from "../blobs/remove-blob";
import { removeExpiredUploads } from "../uploads/upload";

const BATCH_SIZE = 500;

/** Finishes what crashes and outages left: abandoned uploads, unused blobs, half-done deletions and stray bytes. */
export async function sweepBlobs(services: Services) {
  const { db } = services;
  const expiredUploads = await removeExpiredUploads(services);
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
  const leftoverBlobs = await removeMarkedBlobs(services);
  return { abandonedUploads: expiredUploads + abandoned.length, leftoverBlobs, ...(await quarantineOrphans(services)) };
}
