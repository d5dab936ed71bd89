import { createReadStream } from "node:fs";
import { and, eq, isNull } from "drizzle-orm";
import { only } from "@/db/database";
import { artifacts } from "@/db/schema/artifacts";
import type { Services } from "@/lib/platform/services";
import { openRemote } from "@/lib/resolver/guarded-fetch";
import { artifactExpired } from "./access";
import { type Artifact, selectArtifacts } from "./artifact";
import { lockOwner } from "./blobs/quota";
import { commitBlob, writeBlob } from "./blobs/write-blob";
import { type CaptureInput, captureArtifact } from "./capture-artifact";
import { queueTextIndexing } from "./index-text";
import { fileNameOfUri, openUriBody } from "./uri-body";

type RemoteInput = Omit<CaptureInput, "fileName" | "origin" | "bytes" | "uri"> & {
  url: string;
  /** Default: the end of the URL's path. */
  fileName?: string;
  maxBytes?: number;
  signal?: AbortSignal;
};

type Download = Pick<RemoteInput, "url" | "maxBytes" | "signal">;

/** Opens an http(s) URL under the address rules, and closes the connection when `use` is done with it. */
export async function withRemote<Result>(
  { config }: Services,
  { url, maxBytes = config.Artifacts__MaxSizeBytes, signal }: Download,
  use: (remote: Awaited<ReturnType<typeof openRemote>>) => Promise<Result>,
) {
  const finished = new AbortController();
  try {
    return await use(
      await openRemote(url, {
        allowedPrivateHosts: config.Artifacts__AllowedPrivateHosts,
        maxBytes,
        signal: signal ? AbortSignal.any([signal, finished.signal]) : finished.signal,
      }),
    );
  } finally {
    finished.abort();
  }
}

/** Downloads an http(s) URL now, into a new artifact with stored bytes. */
export const captureRemote = (services: Services, { url, maxBytes, signal, ...input }: RemoteInput) =>
  withRemote(services, { url, maxBytes, signal }, ({ body, contentType }) =>
    captureArtifact(services, {
      ...input,
      origin: "external",
      fileName: input.fileName ?? fileNameOfUri(url),
      contentType: input.contentType ?? contentType,
      bytes: body,
    }),
  );

/** Copies a URI body into the store, against its owner's quota, so that it can no longer change or go. */
export async function storeUriBody(services: Services, artifact: Artifact): Promise<Artifact> {
  if (artifact.body !== "uri") return artifact;
  const { db } = services;
  const { id, ownerId } = artifact;
  const { path, sizeBytes: declaredBytes } = await openUriBody(services, artifact);
  const source = { [Symbol.asyncIterator]: () => createReadStream(path)[Symbol.asyncIterator]() };

  await writeBlob(services, { ownerId, artifactId: id, source, declaredBytes }, (written) =>
    db.transaction(async (tx) => {
      const owner = await lockOwner(tx, ownerId);
      // Another copy, or the purge, may have come first.
      const stillUri = and(eq(artifacts.id, id), eq(artifacts.body, "uri"), isNull(artifacts.purgedAt));
      const [row] = await tx.select({ id: artifacts.id }).from(artifacts).where(stillUri).for("update");
      if (!row) return;
      const { id: blobId, sha256, sizeBytes } = await commitBlob(tx, written, owner);
      const copied = await tx
        .update(artifacts)
        .set({ body: "bytes", blobId, sha256, sizeBytes })
        .where(stillUri)
        .returning();
      await queueTextIndexing(services, tx, only(copied));
    }),
  );
  const [stored] = await selectArtifacts(db, ownerId).where(eq(artifacts.id, id));
  if (!stored?.blob) throw artifactExpired(artifact);
  return stored;
}
