import type { Readable } from "node:stream";
import type { ArtifactStorage, ByteRange, StoredObject } from "./artifact-storage.ts";

export type Environment = Record<string, string | undefined>;
export type OpenedObject = { body: Readable; sizeBytes?: number; contentType?: string };

/** An upload in parts. Parts are numbered from 1 and started in order; nothing is visible before `complete`. */
export type PartUpload = {
  putPart(partNumber: number, bytes: Buffer): Promise<void>;
  complete(): Promise<void>;
  /** Absent where the provider discards unfinished parts by itself. */
  abort?(): Promise<unknown>;
};

/** The calls of one cloud SDK on one bucket. Failures are the SDK's own; a missing object is null, not a failure. */
export type Bucket = {
  /** Names the bucket in a start-up error. */
  readonly label: string;
  putWhole(key: string, bytes: Buffer): Promise<unknown>;
  startParts(key: string): Promise<PartUpload>;
  get(key: string, range?: ByteRange): Promise<OpenedObject | null>;
  stat(key: string): Promise<StoredObject | null>;
  delete(key: string): Promise<unknown>;
  listPage(prefix: string, cursor?: string): Promise<{ objects: StoredObject[]; cursor?: string }>;
  signUrl?: ArtifactStorage["signUrl"];
};

/** Objects are stored as this, so that no provider shows one as a page unless a signed URL of ours says so. */
export const opaqueType = "application/octet-stream";

export const rangeHeader = ({ start, end }: ByteRange) => `bytes=${start}-${end}`;

/** An SDK without credentials asks the machine's metadata address for some. That happens only when asked for. */
export function requireMachineIdentity(env: Environment, alternative: string) {
  if (env.Artifacts__UseMachineIdentity?.toLowerCase() === "true") return;
  throw new Error(`Set ${alternative}, or Artifacts__UseMachineIdentity=true to use this machine's cloud identity.`);
}
