import { and, eq, isNull, or } from "drizzle-orm";
import type { Database } from "@/db/database";
import { blobs } from "@/db/schema/blobs";
import { type UploadRow, uploadParts, uploads } from "@/db/schema/uploads";
import type { Principal } from "@/lib/auth/principal";
import { AppError } from "@/lib/errors";
import { defineLease, doOnce } from "@/lib/platform/lease";
import type { Services } from "@/lib/platform/services";
import { releaseBlobs } from "../blobs/remove-blob";
import { captureArtifact } from "../capture-artifact";
import { openBlob } from "../open-artifact";
import { requireDestination } from "./destination";
import { requireUpload } from "./upload";

const lease = defineLease(uploads, "leaseExpiresAt", { seconds: 10 });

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
export function finishUpload(services: Services, principal: Principal, id: string): Promise<UploadRow> {
  const { db, events } = services;
  const row = isUnfinished(id);
  const isFree = or(isNull(uploads.leaseExpiresAt), lease.hasLapsed);
  return doOnce(events, {
    topic: `upload:${id}`,
    find: () => requireUpload(services, principal, id).then((upload) => (upload.artifactId ? upload : undefined)),
    claim: async () => (await db.update(uploads).set(lease.taken).where(and(row, isFree)).returning()).length > 0,
    async work() {
      const upload = await requireUpload(services, principal, id);
      const artifact = await lease.hold({ db, row }, () => capture(services, principal, upload));
      return { ...upload, artifactId: artifact.id };
    },
    release: () => db.update(uploads).set({ leaseExpiresAt: null }).where(row),
  });
}
