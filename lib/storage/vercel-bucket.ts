import { Readable } from "node:stream";
import type { ReadableStream } from "node:stream/web";
import * as blob from "@vercel/blob";
import { type Bucket, type Environment, opaqueType, rangeHeader } from "./bucket.ts";

export function createVercelBucket(env: Environment): Bucket {
  const token = env.BLOB_READ_WRITE_TOKEN;
  if (!token) throw new Error("Set BLOB_READ_WRITE_TOKEN to the token of a private Vercel Blob store.");
  // The SDK has no option for this, and its ten retries would hold a request for a quarter of an hour.
  process.env.VERCEL_BLOB_RETRIES ??= "2";
  const access = "private";
  const putOptions = { token, access, contentType: opaqueType, allowOverwrite: true, addRandomSuffix: false } as const;

  const head = (key: string) =>
    blob.head(key, { token }).catch((error) => {
      if (error instanceof blob.BlobNotFoundError) return null;
      throw error;
    });

  const signUrl: Bucket["signUrl"] = async (pathname, { expiresAt }) => {
    const validUntil = expiresAt.getTime();
    const signedToken = await blob.issueSignedToken({ token, pathname, operations: ["get"], validUntil });
    const { presignedUrl } = await blob.presignUrl(signedToken, { operation: "get", pathname, access });
    return blob.getDownloadUrl(presignedUrl);
  };

  return {
    label: "the Vercel Blob store",

    putWhole: (key, bytes) => blob.put(key, bytes, putOptions),

    async startParts(key) {
      const uploader = await blob.createMultipartUploader(key, putOptions);
      const parts: blob.Part[] = [];
      return {
        async putPart(partNumber, bytes) {
          parts[partNumber - 1] = await uploader.uploadPart(partNumber, bytes);
        },
        async complete() {
          await uploader.complete(parts);
        },
      };
    },

    async get(key, range) {
      const found = await head(key);
      const headers: Record<string, string> = range ? { range: rangeHeader(range) } : {};
      const object = found && (await blob.get(found.url, { token, access, headers, useCache: false }));
      if (!object?.stream) return null;
      const body = Readable.fromWeb(object.stream as ReadableStream);
      // The SDK reports every success as 200, so only this header tells whether the range was honoured.
      if (!range || object.headers.has("content-range")) return { body };
      return { body: sliceOf(body, range.start, range.end) };
    },

    async stat(key) {
      const found = await head(key);
      return found && { key, sizeBytes: found.size, modifiedAt: found.uploadedAt };
    },

    delete: (key) => blob.del(key, { token }),

    async listPage(prefix, cursor) {
      const page = await blob.list({ token, prefix, cursor });
      const objects = page.blobs.map((each) => ({
        key: each.pathname,
        sizeBytes: each.size,
        modifiedAt: each.uploadedAt,
      }));
      return { objects, cursor: page.hasMore ? page.cursor : undefined };
    },

    // Vercel's presigned URLs cannot carry a file's name or type, so Vitrine serves the bytes unless told otherwise.
    signUrl: env.Artifacts__VercelPresignedUrls?.toLowerCase() === "true" ? signUrl : undefined,
  };
}

function sliceOf(whole: Readable, start: number, end: number) {
  async function* slice() {
    let offset = 0;
    for await (const chunk of whole) {
      yield chunk.subarray(Math.max(start - offset, 0), end + 1 - offset);
      offset += chunk.length;
      if (offset > end) return;
    }
  }
  return Readable.from(slice(), { objectMode: false }).once("close", () => whole.destroy());
}
