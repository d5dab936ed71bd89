import { and, eq, gt, ne, sql } from "drizzle-orm";
import { type Database, only } from "@/db/database";
import { artifacts } from "@/db/schema/artifacts";
import { blobs } from "@/db/schema/blobs";
import { uploads } from "@/db/schema/uploads";
import { type User, users } from "@/db/schema/users";
import { describeSize } from "@/lib/contract/format-bytes";
import { AppError } from "@/lib/errors";
import { areFilesOnDataDisk, requireDiskRoom } from "@/lib/platform/disk-space";
import type { Services } from "@/lib/platform/services";

/** Distinct stored bytes, uploads under way, and inline bodies. Old versions and the bin count. */
export async function usedBytesOf(db: Database, ownerId: string): Promise<number> {
  const stored = await db
    .select({ bytes: sql`coalesce(sum(${blobs.sizeBytes}), 0)`.mapWith(Number) })
    .from(blobs)
    .where(and(eq(blobs.ownerId, ownerId), ne(blobs.state, "deleting")));
  const inline = await db
    .select({ bytes: sql`coalesce(sum(${artifacts.inlineBytes}), 0)`.mapWith(Number) })
    .from(artifacts)
    .where(and(eq(artifacts.ownerId, ownerId), gt(artifacts.inlineBytes, sql`0`)));
  const resumable = await db
    .select({ bytes: sql`coalesce(sum(${uploads.reservedBytes}), 0)`.mapWith(Number) })
    .from(uploads)
    .where(eq(uploads.ownerId, ownerId));
  return only(stored).bytes + only(inline).bytes + only(resumable).bytes;
}

/** Makes one owner's writes take turns until the transaction ends, so that quota and dedup hold in parallel. */
export async function lockOwner(tx: Database, ownerId: string): Promise<User> {
  const [owner] = await tx.select().from(users).where(eq(users.id, ownerId)).for("no key update");
  if (!owner) throw new AppError("unauthenticated", "This account no longer exists.");
  return owner;
}

export const quotaExceeded = (quotaBytes: number) =>
  new AppError(
    "quota_exceeded",
    `This file does not fit in your storage quota of ${describeSize(quotaBytes)}. Delete files and empty the bin, or ask an admin for more.`,
  );

/** Gives the check that so many more bytes of this provider's leave the database its reserve on the disk. */
export async function spaceCheckFor({ config }: Services, provider = config.Artifacts__StorageProvider) {
  const sharesDisk = provider === "Local" && (await areFilesOnDataDisk(config));
  return async (bytes: number) => (sharesDisk ? requireDiskRoom(config, bytes) : undefined);
}

/** Call with the owner locked. */
export async function requireRoom(tx: Database, { id, quotaBytes }: User, moreBytes: number) {
  if (quotaBytes === null || moreBytes <= 0) return;
  if ((await usedBytesOf(tx, id)) + moreBytes > quotaBytes) throw quotaExceeded(quotaBytes);
}
