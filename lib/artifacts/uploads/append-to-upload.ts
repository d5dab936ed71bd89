import { and, eq } from "drizzle-orm";
import { type UploadRow, uploadParts, uploads } from "@/db/schema/uploads";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { commitBlob, type WrittenBlob, writeBlob } from "../blobs/write-blob";
import { uploadExpiry } from "./upload";

/** The most that a crash of the server makes a client send again. */
const PART_BYTES = 32 * 1024 * 1024;
const MAX_PARTS = 20_000;

export const offsetMismatch = () =>
  new AppError("conflict", "Upload-Offset is not where this upload stands. Ask with HEAD, and send from there.");
export const pastTheEnd = ({ sizeBytes }: UploadRow) =>
  new AppError("too_large", `This upload was declared as ${sizeBytes} bytes, and more were sent.`);

/** A request whose connection drops has simply ended: what arrived is kept. */
async function* untilCutOff(body: AsyncIterable<Uint8Array>) {
  try {
    yield* body;
  } catch {}
}

/** No lock is held while bytes arrive. Of two requests that send from one offset, the first to commit wins. */
function commitPart(services: Services, upload: UploadRow, written: WrittenBlob) {
  return services.db.transaction(async (tx) => {
    const [advanced] = await tx
      .update(uploads)
      .set({ receivedBytes: upload.receivedBytes + written.writtenBytes, expiresAt: uploadExpiry(services) })
      .where(and(eq(uploads.id, upload.id), eq(uploads.receivedBytes, upload.receivedBytes)))
      .returning();
    if (!advanced) throw offsetMismatch();
    const blob = await commitBlob(tx, written);
    await tx.insert(uploadParts).values({ uploadId: upload.id, offset: upload.receivedBytes, blobId: blob.id });
    return advanced;
  });
}

/** Stores `body` after what the upload has, as blobs of its own, so that any process can take the next request. */
export async function appendToUpload(services: Services, start: UploadRow, body: AsyncIterable<Uint8Array>) {
  if ((await services.db.$count(uploadParts, eq(uploadParts.uploadId, start.id))) >= MAX_PARTS) {
    throw new AppError(
      "limit_exceeded",
      `An upload takes at most ${MAX_PARTS} requests. Start again with larger chunks.`,
    );
  }
  const chunks = untilCutOff(body);
  let next = await chunks.next();
  let upload = start;

  async function* part() {
    for (let partBytes = 0; !next.done && partBytes < PART_BYTES; next = await chunks.next()) {
      partBytes += next.value.length;
      if (upload.receivedBytes + partBytes > upload.sizeBytes) throw pastTheEnd(upload);
      yield next.value;
    }
  }

  try {
    while (!next.done) {
      upload = await writeBlob(services, { ownerId: null, source: part() }, (written) =>
        commitPart(services, upload, written),
      );
    }
    return upload;
  } finally {
    await chunks.return();
  }
}
