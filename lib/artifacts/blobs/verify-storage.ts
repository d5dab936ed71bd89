import { eq } from "drizzle-orm";
import { artifacts } from "@/db/schema/artifacts";
import { type BlobRow, blobs } from "@/db/schema/blobs";
import { isAppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import type { ArtifactStorage, StorageProvider } from "@/lib/storage/artifact-storage";
import { findOrphans, isQuarantined, providersInUse } from "./quarantine";
import { type Amount, isStillAt, sha256Of, walkBlobs } from "./walk-blobs";

type VerifyOptions = { quick?: boolean; onProgress?(checked: Amount): void };

type Finding = {
  problem: "missing" | "corrupt" | "orphaned";
  provider: StorageProvider;
  key: string;
  /** The files that these bytes belong to. */
  artifacts: { id: string; fileName: string }[];
};

async function problemOf(storage: ArtifactStorage, blob: BlobRow, quick: boolean) {
  if (quick) {
    const object = await storage.stat(blob.key);
    if (!object) return "missing";
    return object.sizeBytes === blob.sizeBytes ? undefined : "corrupt";
  }
  try {
    return (await sha256Of(await storage.open(blob.key))) === blob.sha256 ? undefined : "corrupt";
  } catch (error) {
    if (isAppError(error, "not_found")) return "missing";
    throw error;
  }
}

/**
 * Compares storage with the database, and can run while the server does. It hashes every blob, or with `quick` compares
 * sizes. A damaged blob is marked, so that uploading the same file again mends it. An outage is thrown, not reported.
 */
export async function verifyStorage(services: Services, { quick = false, onProgress }: VerifyOptions = {}) {
  const { db } = services;
  const findings: Finding[] = [];
  const checked = { blobs: 0, bytes: 0 };

  await walkBlobs(db, eq(blobs.state, "ready"), async (blob) => {
    const problem = await problemOf(await services.storage(blob.provider), blob, quick);
    checked.blobs++;
    checked.bytes += blob.sizeBytes;
    onProgress?.(checked);
    if (!problem && (quick || !blob.damaged)) return;
    // No row matches when the blob was deleted or moved while it was being read.
    const marked = await db
      .update(blobs)
      .set({ damaged: problem !== undefined })
      .where(isStillAt(blob))
      .returning();
    if (!problem || marked.length === 0) return;
    const files = await db
      .select({ id: artifacts.id, fileName: artifacts.fileName })
      .from(artifacts)
      .where(eq(artifacts.blobId, blob.id));
    findings.push({ problem, provider: blob.provider, key: blob.key, artifacts: files });
  });

  for (const provider of await providersInUse(services)) {
    for await (const { key } of findOrphans(services, await services.storage(provider))) {
      findings.push({ problem: "orphaned", provider, key, artifacts: [] });
    }
  }
  return { checked, findings, quarantined: await db.$count(blobs, isQuarantined) };
}
