import { AppError } from "../errors.ts";
import type { ArtifactStorage, StorageProvider } from "./artifact-storage.ts";
import { causeOf } from "./storage-errors.ts";

/** Gives a provider's driver once it is seen to work. A failure is one line: an SDK's own errors hold signed requests. */
export async function checkStorage(
  open: (provider: StorageProvider) => Promise<ArtifactStorage>,
  provider: StorageProvider,
) {
  try {
    const storage = await open(provider);
    await storage.check();
    return storage;
  } catch (cause) {
    throw new AppError("storage_unavailable", `File storage (${provider}) does not work. ${causeOf(cause)}`, { cause });
  }
}
