import { and, eq, gt, isNull, lte } from "drizzle-orm";
import { only } from "@/db/database";
import { type UploadLabels, type UploadRow, uploadParts, uploads } from "@/db/schema/uploads";
import type { Principal } from "@/lib/auth/principal";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { lockOwner, requireRoom, spaceCheckFor } from "../blobs/quota";
import { releaseBlobs } from "../blobs/remove-blob";
import { reserveQuota, tooLarge } from "../blobs/write-blob";
import { requireArtifactsEnabled } from "../capture-artifact";
import { addDays } from "../lifecycle/retention";
import { requireDestination } from "./destination";

const MAX_UNFINISHED_UPLOADS = 200;

/** An upload is abandoned a day after its last byte arrived. */
export const uploadExpiry = ({ now }: Services) => addDays(now(), 1);

const uploadNotFound = () => new AppError("not_found", "There is no such upload, or it has expired. Start it again.");

export async function createUpload(services: Services, principal: Principal, sizeBytes: number, labels: UploadLabels) {
  requireArtifactsEnabled(services);
  const maxBytes = services.config.Artifacts__MaxSizeBytes;
  if (sizeBytes > maxBytes) throw tooLarge(maxBytes);
  await (await spaceCheckFor(services))(sizeBytes);
  const { ownerId } = await requireDestination(services, principal, labels);

  return services.db.transaction(async (tx) => {
    const owner = await lockOwner(tx, ownerId);
    const unfinished = and(
      eq(uploads.ownerId, ownerId),
      isNull(uploads.artifactId),
      gt(uploads.expiresAt, services.now()),
    );
    if ((await tx.$count(uploads, unfinished)) >= MAX_UNFINISHED_UPLOADS) {
      throw new AppError(
        "limit_exceeded",
        `You have ${MAX_UNFINISHED_UPLOADS} unfinished uploads. Finish or cancel some first.`,
      );
    }
    // A possible copy of an existing file reserves nothing, so only one at a time gets the benefit of that doubt.
    const hasTwin = await tx.$count(uploads, and(unfinished, eq(uploads.sizeBytes, sizeBytes)));
    if (hasTwin) await requireRoom(tx, owner, sizeBytes);
    const reservedBytes = hasTwin && owner.quotaBytes !== null ? sizeBytes : await reserveQuota(tx, owner, sizeBytes);
    const values = { ownerId, labels, sizeBytes, reservedBytes, expiresAt: uploadExpiry(services) };
    return only(await tx.insert(uploads).values(values).returning());
  });
}

/** An upload is its owner's alone, whatever project it is bound for. */
export async function requireUpload({ db, now }: Services, principal: Principal, id: string): Promise<UploadRow> {
  const [upload] = await db
    .select()
    .from(uploads)
    .where(and(eq(uploads.id, id), eq(uploads.ownerId, principal.userId), gt(uploads.expiresAt, now())));
  if (!upload) throw uploadNotFound();
  return upload;
}

/** Frees its quota and its parts. An artifact that it has already become stays. */
export async function cancelUpload(services: Services, id: string) {
  const { db } = services;
  const parts = await db.select().from(uploadParts).where(eq(uploadParts.uploadId, id));
  await db.delete(uploads).where(eq(uploads.id, id));
  await releaseBlobs(
    services,
    parts.map((part) => part.blobId),
  );
}

/** Gives the number of unfinished uploads that it removed. Their parts are left to the sweep of unused blobs. */
export async function removeExpiredUploads({ db, now }: Services) {
  const removed = await db.delete(uploads).where(lte(uploads.expiresAt, now())).returning();
  return removed.filter((upload) => !upload.artifactId).length;
}
