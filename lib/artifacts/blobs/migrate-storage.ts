import { and, eq, ne } from "drizzle-orm";
import { type BlobRow, blobs } from "@/db/schema/blobs";
import { isAppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import type { StorageProvider } from "@/lib/storage/artifact-storage";
import { causeOf } from "@/lib/storage/storage-errors";
import { openBlob } from "../open-artifact";
import { removeMarkedBlobs } from "./remove-blob";
import { type Amount, isStillAt, sha256Of, walkBlobs } from "./walk-blobs";
import { exchangeBytes, writeBlob } from "./write-blob";

type MigrationOptions = {
  to: StorageProvider;
  /** How long an old copy stays, for the provider's links and the readers that still name it. */
  keepSeconds: number;
  onProgress?(moved: Amount): void;
};

/** Resolves to false when the blob was deleted, or moved by another run, in the meantime. */
function moveBlob(services: Services, blob: BlobRow, { to, keepSeconds }: MigrationOptions) {
  async function* source() {
    yield* await openBlob(services, blob);
  }
  const artifactId = blob.key.split("/").at(-1)?.slice(0, 36);
  return writeBlob(services, { ownerId: null, provider: to, artifactId, source: source() }, async (copy) => {
    if (copy.sha256 !== blob.sha256) throw new Error(`Its bytes on ${blob.provider} are corrupt.`);
    if ((await sha256Of(await openBlob(services, copy))) !== blob.sha256)
      throw new Error(`${to} gave back other bytes.`);
    return services.db.transaction(async (tx) => {
      const [current] = await tx.select().from(blobs).where(isStillAt(blob)).for("update");
      if (!current) return false;
      await exchangeBytes(tx, current, copy, keepSeconds);
      return true;
    });
  });
}

/**
 * Moves every blob that lies elsewhere to `to`, while the server runs. Each is copied, read back and compared before
 * its row changes, so stopping at any moment loses nothing and a second run goes on from there.
 */
export async function migrateStorage(services: Services, options: MigrationOptions) {
  const { db } = services;
  const liesElsewhere = and(eq(blobs.state, "ready"), ne(blobs.provider, options.to));
  const moved = { blobs: 0, bytes: 0 };
  const failures: { key: string; cause: string }[] = [];

  await walkBlobs(db, liesElsewhere, async (blob) => {
    try {
      if (!(await moveBlob(services, blob, options))) return;
      moved.blobs++;
      moved.bytes += blob.sizeBytes;
      options.onProgress?.(moved);
    } catch (error) {
      if (isAppError(error, "storage_unavailable") || isAppError(error, "storage_full")) throw error;
      if (await db.$count(blobs, isStillAt(blob))) failures.push({ key: blob.key, cause: causeOf(error) });
    }
  });
  await removeMarkedBlobs(services);
  return { moved, failures, remaining: await db.$count(blobs, liesElsewhere) };
}
