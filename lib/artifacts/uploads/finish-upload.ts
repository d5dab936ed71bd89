import { setTimeout as sleep } from "node:timers/promises";
import { and, eq, isNull, lt, or, sql } from "drizzle-orm";
import { type Database, secondsFromNow } from "@/db/database";
import { blobs } from "@/db/schema/blobs";
import { type UploadRow, uploadParts, uploads } from "@/db/schema/uploads";
import type { Principal } from "@/lib/auth/principal";
import { AppError } from "@/lib/errors";
import { withHeartbeat } from "@/lib/platform/background";
import type { Services } from "@/lib/platform/services";
import { releaseBlobs } from "../blobs/remove-blob";
import { captureArtifact } from "../capture-artifact";
import { openBlob } from "../open-artifact";
import { requireDestination } from "./destination";
import { requireUpload } from "./upload";

const LEASE_SECONDS = 10;

const isUnfinished = (id: string) => and(eq(uploads.id, id), isNull(uploads.artifactId));

const overtaken = () => new AppError("conflict", "Another request finished or cancelled this upload. Ask with HEAD.");

async function* joinedParts(services: Services, upload: UploadRow) {
  const parts = await services.db
    .select({ provider: blobs.provider, key: blobs.key })
    .from(uploadParts)
    .innerJoin(blobs, eq(blobs.id, uploadParts.blobId))
    .where(eq(uploadParts.uploadId, upload.id))
    .orderBy(uploadParts.offset);
  let joinedBytes = 0;
  for (const part of parts) {
    for await (const chunk of await openBlob(services, part)) {
      joinedBytes += chunk.length;
      yield chunk;
    }
  }
  if (joinedBytes !== upload.sizeBytes) throw overtaken();
}

async function capture(services: Services, principal: Principal, upload: UploadRow) {
  const { filename: fileName, filetype: contentType } = upload.labels;
  const destination = await requireDestination(services, principal, upload.labels);
  let parts: { blobId: string }[] = [];
  // In the artifact's own transaction: it is made once, and takes the place of the parts and of the quota set aside.
  async function alongside(tx: Database, artifactId: string) {
    const done = await tx
      .update(uploads)
      .set({ artifactId, reservedBytes: 0 })
      .where(isUnfinished(upload.id))
      .returning();
    if (done.length === 0) throw overtaken();
    parts = await tx.delete(uploadParts).where(eq(uploadParts.uploadId, upload.id)).returning();
  }
  const input = { ...destination, fileName, contentType, bytes: joinedParts(services, upload), alongside };
  const artifact = await captureArtifact(services, { ...input, origin: "uploaded" });
  await releaseBlobs(
    services,
    parts.map((part) => part.blobId),
  );
  return artifact;
}

/** Makes the artifact of an upload that has all its bytes. While another request is doing so, it waits for that. */
export async function finishUpload(services: Services, principal: Principal, id: string): Promise<UploadRow> {
  const lease = (seconds: number) => services.db.update(uploads).set({ leaseExpiresAt: secondsFromNow(seconds) });
  const isFree = or(isNull(uploads.leaseExpiresAt), lt(uploads.leaseExpiresAt, sql`now()`));
  for (;;) {
    const upload = await requireUpload(services, principal, id);
    if (upload.artifactId) return upload;
    const claimed = await lease(LEASE_SECONDS)
      .where(and(isUnfinished(id), isFree))
      .returning();
    if (claimed.length === 0) {
      await sleep(250);
      continue;
    }
    try {
      const heartbeat = { seconds: LEASE_SECONDS / 4, renew: async () => lease(LEASE_SECONDS).where(isUnfinished(id)) };
      const artifact = await withHeartbeat(heartbeat, () => capture(services, principal, upload));
      return { ...upload, artifactId: artifact.id };
    } catch (error) {
      await lease(0).where(isUnfinished(id));
      throw error;
    }
  }
}
