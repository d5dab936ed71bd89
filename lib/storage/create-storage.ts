import path from "node:path";
import type { ArtifactStorage, StorageProvider } from "./artifact-storage.ts";
import { createLocalStorage } from "./local-storage.ts";

export type StorageSettings = {
  dataDir: string;
  /** Azure's container. */
  container: string;
  /** The bucket on S3 and GCS. */
  bucket: string;
  /** Where each provider's credentials are read from. */
  env: Record<string, string | undefined>;
};

/** Loads a provider's SDK only when it is chosen. Makes no request: `check()` does. */
export async function createStorage(provider: StorageProvider, settings: StorageSettings): Promise<ArtifactStorage> {
  if (provider === "Local") return createLocalStorage({ directory: path.join(settings.dataDir, "files") });
  throw new Error(`There is no storage driver for ${provider}.`);
}
