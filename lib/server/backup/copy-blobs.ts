import { createHash } from "node:crypto";
import type { TransactionSql } from "postgres";
import type { BlobRow } from "@/db/schema/blobs";
import { type Amount, inLanes } from "@/lib/artifacts/blobs/walk-blobs";
import { isAppError } from "@/lib/errors";
import type { ArtifactStorage, StorageProvider } from "@/lib/storage/artifact-storage";
import { missingObject } from "@/lib/storage/storage-errors";

const PAGE_SIZE = 500;

type StoredBlob = Pick<BlobRow, "provider" | "key" | "sha256">;
type Copying = {
  providers: string[];
  from(provider: StorageProvider): Promise<ArtifactStorage>;
  to: ArtifactStorage;
  onProgress(copied: Amount): void;
};

/**
 * Copies the ready blobs of some providers, and gives the keys of those that are missing or fail their hash. It asks
 * in plain SQL, because the database may be at an earlier migration level than this code.
 */
export async function copyBlobs(sql: TransactionSql, { providers, from, to, onProgress }: Copying) {
  const copied = { blobs: 0, bytes: 0 };
  const damagedKeys: string[] = [];

  async function copy({ provider, key, sha256 }: StoredBlob) {
    const hash = createHash("sha256");
    async function* measured() {
      for await (const chunk of await (await from(provider)).open(key)) {
        hash.update(chunk);
        copied.bytes += chunk.length;
        yield chunk;
      }
      // Before the put ends, so that bad bytes never replace good ones.
      if (hash.digest("hex") !== sha256) throw missingObject();
    }
    try {
      await to.put(key, measured());
      copied.blobs++;
      onProgress(copied);
    } catch (error) {
      if (!isAppError(error, "not_found")) throw error;
      damagedKeys.push(key);
    }
  }

  const rows = sql<
    StoredBlob[]
  >`select provider, key, sha256 from blobs where state = 'ready' and provider = any(${providers})`;
  for await (const page of rows.cursor(PAGE_SIZE)) await inLanes(page, copy);
  return { copied, damagedKeys };
}
