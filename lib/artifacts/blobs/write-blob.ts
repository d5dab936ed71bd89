import { createHash, randomBytes, randomUUID } from "node:crypto";
import { and, eq } from "drizzle-orm";
import { type Database, only, secondsFromNow } from "@/db/database";
import { type BlobRow, blobs } from "@/db/schema/blobs";
import type { User } from "@/db/schema/users";
import { describeSize } from "@/lib/contract/format-bytes";
import { AppError } from "@/lib/errors";
import { defineLease } from "@/lib/platform/lease";
import type { Services } from "@/lib/platform/services";
import type { StorageProvider } from "@/lib/storage/artifact-storage";
import { lockOwner, quotaExceeded, requireRoom, spaceCheckFor } from "./quota";
import { discardPendingBlob } from "./remove-blob";

const SPACE_CHECK_BYTES = 2 * 2 ** 20;
const lease = defineLease(blobs, "leaseExpiresAt", { seconds: 120 });

/** Bytes that are durable in storage, under a row that is still pending. */
export type WrittenBlob = BlobRow & { sha256: string; writtenBytes: number };

type BlobInput = {
  /** Null counts against no quota and no size limit. */
  ownerId: string | null;
  source: AsyncIterable<Uint8Array> | Iterable<Uint8Array>;
  declaredBytes?: number;
  /** Goes into the key, so that a provider's URL can be read as this artifact's id. */
  artifactId?: string;
  /** By default, the configured one. */
  provider?: StorageProvider;
};

export const tooLarge = (maxBytes: number) =>
  new AppError(
    "too_large",
    `The file is over this server's limit of ${describeSize(maxBytes)}. An admin can raise it.`,
  );

const isReadyBlobOf = (ownerId: string) => and(eq(blobs.ownerId, ownerId), eq(blobs.state, "ready"));
const isPending = ({ id }: BlobRow) => and(eq(blobs.id, id), eq(blobs.state, "pending"));
const stalled = () => new AppError("unavailable", "The upload stalled and was cleared away. Send the file again.");

/** The quota to set aside. A file as long as one that the owner has may be a copy, which costs nothing. */
export async function reserveQuota(tx: Database, owner: User, declaredBytes: number) {
  if (owner.quotaBytes === null) return 0;
  if (await tx.$count(blobs, and(isReadyBlobOf(owner.id), eq(blobs.sizeBytes, declaredBytes)))) return 0;
  await requireRoom(tx, owner, declaredBytes);
  return declaredBytes;
}

function insertPendingBlob({ db, config, installationId }: Services, input: BlobInput) {
  const { ownerId, declaredBytes = 0, artifactId = randomUUID() } = input;
  return db.transaction(async (tx) => {
    const owner = ownerId ? await lockOwner(tx, ownerId) : undefined;
    const inserted = await tx
      .insert(blobs)
      .values({
        ownerId,
        provider: input.provider ?? config.Artifacts__StorageProvider,
        key: `${installationId}/${artifactId.slice(0, 2)}/${artifactId}-${randomBytes(8).toString("hex")}`,
        state: "pending",
        sizeBytes: owner ? await reserveQuota(tx, owner, declaredBytes) : 0,
        ...lease.taken,
      })
      .returning();
    return { blob: only(inserted), quotaBytes: owner?.quotaBytes ?? Infinity };
  });
}

/**
 * Streams bytes to storage under a pending row, then calls `attach`, which makes them visible with `commitBlob`.
 * Whatever is still pending after that (a failure, or a copy of bytes that the owner had) is removed.
 */
export async function writeBlob<Result>(
  services: Services,
  input: BlobInput,
  attach: (written: WrittenBlob) => Promise<Result>,
): Promise<Result> {
  const maxBytes = input.ownerId ? services.config.Artifacts__MaxSizeBytes : Infinity;
  if ((input.declaredBytes ?? 0) > maxBytes) throw tooLarge(maxBytes);
  const requireSpace = await spaceCheckFor(services, input.provider);
  await requireSpace(input.declaredBytes ?? 0);
  const { blob, quotaBytes } = await insertPendingBlob(services, input);

  const hash = createHash("sha256");
  let writtenBytes = 0;
  let checkedBytes = SPACE_CHECK_BYTES;
  async function* measured() {
    for await (const chunk of input.source) {
      writtenBytes += chunk.length;
      if (writtenBytes > maxBytes) throw tooLarge(maxBytes);
      if (writtenBytes > quotaBytes) throw quotaExceeded(quotaBytes);
      if (writtenBytes > checkedBytes) {
        await requireSpace(chunk.length);
        checkedBytes = writtenBytes + SPACE_CHECK_BYTES;
      }
      hash.update(chunk);
      yield chunk;
    }
  }

  try {
    return await lease.hold({ db: services.db, row: isPending(blob) }, async () => {
      await (await services.storage(blob.provider)).put(blob.key, measured());
      return attach({ ...blob, sha256: hash.digest("hex"), writtenBytes });
    });
  } finally {
    await discardPendingBlob(services, blob);
  }
}

/** Gives the blob for a new row to point at: the owner's equal one, or this one made ready. Lock the owner first. */
export async function commitBlob(tx: Database, written: WrittenBlob, owner?: User): Promise<BlobRow> {
  if (owner) {
    // The same row lock as in marking a blob for deletion: either we see the mark, or the marker sees our row.
    const [equal] = await tx
      .select()
      .from(blobs)
      .where(and(isReadyBlobOf(owner.id), eq(blobs.sha256, written.sha256)))
      .limit(1)
      .for("update");
    if (equal) return equal.damaged ? exchangeBytes(tx, equal, written) : equal;
    await requireRoom(tx, owner, written.writtenBytes - written.sizeBytes);
  }
  const [ready] = await tx
    .update(blobs)
    .set({ state: "ready", sha256: written.sha256, sizeBytes: written.writtenBytes, leaseExpiresAt: null })
    .where(isPending(written))
    .returning();
  if (!ready) throw stalled();
  return ready;
}

/** Points a locked blob at a fresh copy of its bytes. The copy's row takes the old bytes, to delete after `keepSeconds`. */
export async function exchangeBytes(tx: Database, blob: BlobRow, copy: WrittenBlob, keepSeconds = 0): Promise<BlobRow> {
  const taken = await tx.delete(blobs).where(isPending(copy)).returning();
  if (taken.length === 0) throw stalled();
  const exchanged = await tx
    .update(blobs)
    .set({ provider: copy.provider, key: copy.key, damaged: false })
    .where(eq(blobs.id, blob.id))
    .returning();
  const { provider, key, sizeBytes } = blob;
  await tx
    .insert(blobs)
    .values({ provider, key, sizeBytes, state: "deleting", leaseExpiresAt: secondsFromNow(keepSeconds) });
  return only(exchanged);
}
