import { randomUUID } from "node:crypto";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import type { ArtifactStorage, StorageProvider } from "./artifact-storage.ts";
import type { Bucket, PartUpload } from "./bucket.ts";
import { inParts } from "./in-parts.ts";
import { causeOf, fieldOf, inBackground, missingObject, storageFull, storageUnavailable } from "./storage-errors.ts";
import { assertStorageKey, isStorageKey } from "./storage-key.ts";

const MIB = 2 ** 20;
// The limits of S3 and Vercel.
const minPartMib = 5;
const maxParts = 10_000;
/** Of all uploads together. Past it, an upload reads no further until its own parts are sent. */
const partsInFlight = 3;
const answerTimeoutMs = 30_000;
const uploadTimeoutMs = 180_000;

/** Gives a provider's bucket the whole contract: our keys, error codes, deadlines and bounded memory. */
export function createCloudStorage(provider: StorageProvider, bucket: Bucket, maxObjectBytes = 0): ArtifactStorage {
  const { signUrl } = bucket;
  const partBytes = Math.max(minPartMib, Math.ceil(maxObjectBytes / maxParts / MIB)) * MIB;
  let inFlight = 0;
  return {
    provider,

    async check() {
      const key = `checks/${randomUUID()}`;
      try {
        // Listing comes first, because some servers make a bucket that is written to.
        await withDeadline(bucket.listPage("checks/"));
        await withDeadline(bucket.putWhole(key, Buffer.from(key)));
        const written = await withDeadline(bucket.get(key));
        if (!written || (await text(written.body)) !== key) throw new Error("what was written did not come back");
        await withDeadline(bucket.delete(key));
      } catch (cause) {
        throw new Error(`Cannot use ${bucket.label}: ${causeOf(cause)}`, { cause });
      }
    },

    async put(key, body) {
      assertStorageKey(key);
      let upload: PartUpload | undefined;
      const sending: Promise<void>[] = [];
      try {
        let partNumber = 0;
        let whole: Buffer = Buffer.alloc(0);
        for await (const part of inParts(body, partBytes)) {
          if (!upload && part.length < partBytes) {
            whole = part;
            continue;
          }
          upload ??= await ask(bucket.startParts(key));
          const sent = ask(upload.putPart(++partNumber, part), uploadTimeoutMs);
          inFlight++;
          sending.push(inBackground(sent.finally(() => inFlight--)));
          while (sending.length > 0 && Math.max(inFlight, sending.length) >= partsInFlight) await sending.shift();
        }
        await Promise.all(sending);
        await ask(upload ? upload.complete() : bucket.putWhole(key, whole), uploadTimeoutMs);
      } catch (error) {
        await Promise.allSettled(sending);
        // If this fails too, deleting the key removes the parts later.
        if (upload?.abort) await ask(upload.abort()).catch(() => {});
        throw error;
      }
    },

    async open(key, range) {
      const opening = bucket.get(assertStorageKey(key), range);
      const object = await ask(opening).catch((error) => {
        inBackground(opening.then((late) => late?.body.destroy()));
        throw error;
      });
      if (!object) throw missingObject();
      return withReadDeadline(object.body);
    },

    stat: async (key) => ask(bucket.stat(assertStorageKey(key))),

    async delete(key) {
      await ask(bucket.delete(assertStorageKey(key)));
    },

    async *list(prefix) {
      let cursor: string | undefined;
      do {
        const page = await ask(bucket.listPage(prefix, cursor));
        yield* page.objects.filter(({ key }) => isStorageKey(key));
        cursor = page.cursor;
      } while (cursor);
    },

    signUrl: signUrl && (async (key, options) => ask(signUrl(assertStorageKey(key), options))),
  };
}

/** Fails when the provider falls silent in a download. Time that a slow reader takes does not count. */
function withReadDeadline(body: Readable) {
  // Until the first read nothing else listens, and the iterator reports an earlier error by itself.
  const chunks = body.on("error", () => {})[Symbol.asyncIterator]();
  return new Readable({
    read() {
      ask(chunks.next()).then(
        ({ done, value }) => this.push(done ? null : value),
        (error) => this.destroy(error),
      );
    },
    destroy(error, done) {
      body.destroy();
      done(error);
    },
  });
}

/** Waits for a provider's answer, and gives its failure one of our codes. */
async function ask<T>(call: Promise<T>, timeoutMs = answerTimeoutMs) {
  try {
    return await withDeadline(call, timeoutMs);
  } catch (error) {
    const status = fieldOf(error, "statusCode") ?? fieldOf(fieldOf(error, "$metadata"), "httpStatusCode");
    throw status === 507 ? storageFull(error) : storageUnavailable(error);
  }
}

export async function withDeadline<T>(call: Promise<T>, timeoutMs = answerTimeoutMs) {
  const deadline = Promise.withResolvers<never>();
  const timer = setTimeout(() => deadline.reject(new Error(`no answer in ${timeoutMs / 1000} seconds`)), timeoutMs);
  try {
    return await Promise.race([call, deadline.promise]);
  } finally {
    clearTimeout(timer);
  }
}
