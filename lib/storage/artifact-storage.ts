import type { Readable } from "node:stream";

export const storageProviders = ["Local", "Azure", "Gcs", "S3", "VercelBlob"] as const;
export type StorageProvider = (typeof storageProviders)[number];

/** Both ends are included, and both lie inside the object. */
export type ByteRange = { start: number; end: number };
export type StoredObject = { key: string; sizeBytes: number; modifiedAt: Date };

/**
 * Bytes under keys, and nothing else. A key is one or more `[a-z0-9-]+` segments joined by `/`.
 * A provider's failure is an AppError: `storage_unavailable`, or `storage_full` when there is no room.
 */
export type ArtifactStorage = {
  readonly provider: StorageProvider;
  /** Proves that the bucket exists and can be written to, or throws the cause. */
  check(): Promise<void>;
  /**
   * Streams `body` to `key`, replacing what is there. Once it resolves the bytes are durable. If it fails, nothing
   * new is left behind; an error thrown by `body` is passed on unchanged.
   */
  put(key: string, body: AsyncIterable<Uint8Array>): Promise<void>;
  /** Throws `not_found` before any byte is read. The caller reads the stream to its end or destroys it. */
  open(key: string, range?: ByteRange): Promise<Readable>;
  stat(key: string): Promise<StoredObject | null>;
  /** Succeeds when the key is missing. Also removes what an interrupted `put` to this key left. */
  delete(key: string): Promise<void>;
  /** Every complete object under `prefix`, which ends in `/`, in no promised order. */
  list(prefix: string): AsyncIterable<StoredObject>;
  /** A URL that the provider itself serves. Without it, Vitrine serves the bytes. */
  signUrl?(key: string, options: { expiresAt: Date; contentType: string; contentDisposition: string }): Promise<string>;
  /** Where the object can be read in place. */
  localPath?(key: string): string;
};
