import { once } from "node:events";
import { finished } from "node:stream/promises";
import {
  type File,
  type FileMetadata,
  IdempotencyStrategy,
  RETRYABLE_ERR_FN_DEFAULT,
  Storage,
  type StorageOptions,
} from "@google-cloud/storage";
import { type Bucket, type Environment, opaqueType, type PartUpload, requireMachineIdentity } from "./bucket.ts";
import { fieldOf } from "./storage-errors.ts";

const maxRetries = 2;
const retryOptions: StorageOptions["retryOptions"] = {
  maxRetries,
  idempotencyStrategy: IdempotencyStrategy.RetryAlways,
  // Left to itself, the SDK ignores `maxRetries` outside resumable uploads, and retries an outage for ever.
  retryableErrorFn: (error) =>
    (error.config?.retryConfig?.currentRetryAttempt ?? 0) < maxRetries && RETRYABLE_ERR_FN_DEFAULT(error),
};

function connect(env: Environment) {
  const keyFile = env.GOOGLE_APPLICATION_CREDENTIALS;
  if (!keyFile) requireMachineIdentity(env, "GOOGLE_APPLICATION_CREDENTIALS");
  const storage = new Storage({
    // The SDK finds the process's own setting by itself, and prints a warning when it is told.
    keyFilename: keyFile === process.env.GOOGLE_APPLICATION_CREDENTIALS ? undefined : keyFile,
    // No call on objects uses the project, but without one the SDK runs gcloud and asks the metadata address.
    projectId: env.GOOGLE_CLOUD_PROJECT || "-",
    apiEndpoint: env.STORAGE_EMULATOR_HOST || undefined,
    useAuthWithCustomEndpoint: true,
    retryOptions,
  });
  // A service account's key then signs its own tokens, with no call to Google's token endpoint.
  storage.storageTransport.authClient.useJWTAccessWithScope = true;
  return storage;
}

export function createGcsBucket(name: string, env: Environment): Bucket {
  const bucket = connect(env).bucket(name);

  return {
    label: `the Cloud Storage bucket "${name}"`,

    // MD5 is native, while the SDK computes its default, CRC32C, in JavaScript on the event loop.
    putWhole: (key, bytes) =>
      bucket.file(key).save(bytes, { contentType: opaqueType, validation: "md5", resumable: false }),

    startParts: (key) => startResumableUpload(bucket.file(key)),

    async get(key, range) {
      const body = bucket.file(key).createReadStream({ ...range, validation: false });
      const responded = once(body, "response");
      // The SDK sends its request at the first read.
      body.read(0);
      const [response] = (await unlessMissing(responded)) ?? [];
      if (!response) return null;
      const headers = new Headers(response.headers);
      const length = headers.has("content-encoding") ? null : headers.get("content-length");
      return {
        body,
        sizeBytes: length ? Number(length) : undefined,
        contentType: headers.get("content-type") ?? undefined,
      };
    },

    async stat(key) {
      const found = await unlessMissing(bucket.file(key).getMetadata());
      return found && toStoredObject(key, found[0]);
    },

    delete: (key) => unlessMissing(bucket.file(key).delete()),

    async listPage(prefix, pageToken) {
      const [files, next] = await bucket.getFiles({ prefix, pageToken, autoPaginate: false });
      const cursor = fieldOf(next, "pageToken");
      return {
        objects: files.map((file) => toStoredObject(file.name, file.metadata)),
        cursor: typeof cursor === "string" ? cursor : undefined,
      };
    },

    async signUrl(key, { expiresAt, contentType, contentDisposition }) {
      const [url] = await bucket.file(key).getSignedUrl({
        version: "v4",
        action: "read",
        expires: expiresAt,
        responseType: contentType,
        responseDisposition: contentDisposition,
      });
      return url;
    },
  };
}

/**
 * Gives the SDK one part at a time: its own stream takes bytes faster than it sends them. The newest part is held
 * back, because the request that ends the upload must carry it.
 */
async function startResumableUpload(file: File): Promise<PartUpload> {
  const [uri] = await file.createResumableUpload({ metadata: { contentType: opaqueType } });
  let offset = 0;
  let held: Buffer | undefined;
  let sent = Promise.resolve();

  function send(bytes: Buffer | undefined, isPartialUpload: boolean) {
    if (!bytes) return sent;
    const options = { uri, offset, isPartialUpload, chunkSize: bytes.length, validation: false };
    offset += bytes.length;
    sent = sent.then(() => finished(file.createWriteStream(options).end(bytes)));
    return sent;
  }

  return {
    putPart(_partNumber, bytes) {
      const previous = held;
      held = bytes;
      return send(previous, true);
    },
    complete: () => send(held, false),
  };
}

const toStoredObject = (key: string, { size, updated }: FileMetadata) => ({
  key,
  sizeBytes: Number(size),
  modifiedAt: new Date(updated ?? Date.now()),
});

function unlessMissing<T>(call: Promise<T>) {
  return call.catch((error) => {
    if (fieldOf(error, "code") === 404) return null;
    throw error;
  });
}
