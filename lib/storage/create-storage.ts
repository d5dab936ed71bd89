import path from "node:path";
import type { ArtifactStorage, StorageProvider } from "./artifact-storage.ts";
import type { Environment } from "./bucket.ts";
import { createCloudStorage } from "./cloud-storage.ts";
import { connectBucket } from "./connect-bucket.ts";
import { createLocalStorage } from "./local-storage.ts";

export type StorageSettings = {
  dataDir: string;
  /** Azure's container. */
  container: string;
  /** The bucket on S3 and GCS. */
  bucket: string;
  /** Where each provider's credentials are read from. */
  env: Environment;
  /** Raises the size of parts, where the smallest would not reach that far. */
  maxObjectBytes?: number;
};

/** Makes no request: `check()` does. */
export async function createStorage(provider: StorageProvider, settings: StorageSettings): Promise<ArtifactStorage> {
  if (provider === "Local") return createLocalStorage({ directory: path.join(settings.dataDir, "files") });
  const name = provider === "Azure" ? settings.container : settings.bucket;
  return createCloudStorage(provider, await connectBucket(provider, name, settings.env), settings.maxObjectBytes);
}
