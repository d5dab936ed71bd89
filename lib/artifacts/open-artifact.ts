import { createWriteStream } from "node:fs";
import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { eq } from "drizzle-orm";
import { type InlineBody, inlineBodies } from "@/db/schema/artifacts";
import type { BlobRow } from "@/db/schema/blobs";
import { describeSize } from "@/lib/contract/format-bytes";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import type { ByteRange } from "@/lib/storage/artifact-storage";
import { artifactExpired } from "./access";
import type { Artifact } from "./artifact";
import type { Body } from "./blobs/serve-bytes";
import { openUriBody, uriCacheName } from "./uri-body";

type BlobPlace = Pick<BlobRow, "provider" | "key">;

/** The bytes that an inline body downloads as. */
export const encodeInlineBody = ({ json, text }: InlineBody) =>
  Buffer.from(json === undefined ? (text ?? "") : JSON.stringify(json, null, 2));

export async function openBlob(services: Services, blob: BlobPlace, range?: ByteRange) {
  return (await services.storage(blob.provider)).open(blob.key, range);
}

async function openInlineBody({ db }: Services, artifact: Artifact, range?: ByteRange) {
  const [row] = await db.select().from(inlineBodies).where(eq(inlineBodies.artifactId, artifact.id));
  if (!row) throw artifactExpired(artifact);
  const bytes = encodeInlineBody(row.content);
  return Readable.from([range ? bytes.subarray(range.start, range.end + 1) : bytes], { objectMode: false });
}

/** The one way out for bytes, whatever the body's shape. The caller has checked access. */
export async function openArtifact(services: Services, artifact: Artifact): Promise<Body> {
  const { blob, sizeBytes } = artifact;
  if (artifact.body === "none") throw new AppError("not_found", `"${artifact.fileName}" is a citation with no file.`);
  if (artifact.body === "uri") return openUriBody(services, artifact);
  // A read that knows its end needs no buffer larger than the file, and no second read to find that end.
  const whole = sizeBytes > 0 ? { start: 0, end: sizeBytes - 1 } : undefined;
  return {
    sizeBytes,
    version: artifact.sha256 ?? artifact.id,
    open: (range = whole) => (blob ? openBlob(services, blob, range) : openInlineBody(services, artifact, range)),
  };
}

/** The whole body in memory, or `limit_exceeded` past `maxBytes`. */
export async function readArtifact(services: Services, artifact: Artifact, { maxBytes }: { maxBytes: number }) {
  const body = await openArtifact(services, artifact);
  if (body.sizeBytes > maxBytes) {
    throw new AppError(
      "limit_exceeded",
      `"${artifact.fileName}" is over the limit of ${describeSize(maxBytes)} for this use.`,
    );
  }
  return buffer(await body.open());
}

const cacheCopy = (services: Services, name: string, open: () => Promise<Readable>) =>
  services.cache.get(name, async (temporaryPath) => pipeline(await open(), createWriteStream(temporaryPath)));

export async function localPathOfBlob(services: Services, blob: BlobPlace) {
  const storage = await services.storage(blob.provider);
  return storage.localPath?.(blob.key) ?? cacheCopy(services, blob.key, () => storage.open(blob.key));
}

const inlineCacheName = ({ id, body }: Pick<Artifact, "id" | "body">) => `${id}.${body === "json" ? "json" : "txt"}`;

/** Removes what the cache holds under the artifact's own id. Copies of stored bytes go with their blob. */
export async function removeCachedBody({ cache }: Services, artifact: Pick<Artifact, "id" | "body">) {
  await Promise.all([inlineCacheName(artifact), uriCacheName(artifact)].map((name) => cache.remove(name)));
}

/** A path to read the body at. It need not carry the file's extension. */
export async function localPathOf(services: Services, artifact: Artifact): Promise<string> {
  if (artifact.blob) return localPathOfBlob(services, artifact.blob);
  if (artifact.body === "uri") return (await openUriBody(services, artifact)).path;
  return cacheCopy(services, inlineCacheName(artifact), (await openArtifact(services, artifact)).open);
}
