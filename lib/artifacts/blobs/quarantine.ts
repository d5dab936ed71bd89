import { eq, inArray } from "drizzle-orm";
import { blobs } from "@/db/schema/blobs";
import type { Services } from "@/lib/platform/services";
import type { ArtifactStorage, StoredObject } from "@/lib/storage/artifact-storage";
import { removeMarkedBlobs } from "./remove-blob";

const BATCH_SIZE = 1000;

export const isQuarantined = eq(blobs.state, "quarantined");

/** The provider that takes new bytes, and those that still hold some. */
export async function providersInUse({ db, config }: Pick<Services, "db" | "config">) {
  const rows = await db.selectDistinct({ provider: blobs.provider }).from(blobs);
  return [...new Set([config.Artifacts__StorageProvider, ...rows.map((row) => row.provider)])];
}

async function* unknownAmong({ db }: Services, storage: ArtifactStorage, objects: StoredObject[]) {
  const keys = objects.map((object) => object.key);
  const rows = await db.select({ key: blobs.key }).from(blobs).where(inArray(blobs.key, keys));
  const known = new Set(rows.map((row) => row.key));
  for (const object of objects) {
    // A row comes before its bytes and goes after them, so bytes that are still there now have truly none.
    if (!known.has(object.key) && (await storage.stat(object.key))) yield object;
  }
}

/** This installation's objects that no row knows. Those of any other installation are never looked at. */
export async function* findOrphans(services: Services, storage: ArtifactStorage): AsyncGenerator<StoredObject> {
  const batch: StoredObject[] = [];
  for await (const object of storage.list(`${services.installationId}/`)) {
    if (batch.push(object) === BATCH_SIZE) yield* unknownAmong(services, storage, batch.splice(0));
  }
  yield* unknownAmong(services, storage, batch);
}

/**
 * Puts orphans on record, and leaves their bytes where they lie. The database may be an old copy; when the right one
 * is back, its files are whole. Only an operator empties the quarantine.
 */
export async function quarantineOrphans(services: Services) {
  let quarantined = 0;
  for (const provider of await providersInUse(services)) {
    for await (const { key, sizeBytes } of findOrphans(services, await services.storage(provider))) {
      await services.db.insert(blobs).values({ provider, key, sizeBytes, state: "quarantined" }).onConflictDoNothing();
      services.log.warn({ provider, key, sizeBytes }, "Bytes that no row knows were quarantined");
      quarantined++;
    }
  }
  return { quarantined };
}

export async function emptyQuarantine(services: Services) {
  await services.db.update(blobs).set({ state: "deleting" }).where(isQuarantined);
  await removeMarkedBlobs(services);
}
