import { statfs } from "node:fs/promises";
import { and, desc, eq } from "drizzle-orm";
import { blobs } from "@/db/schema/blobs";
import { providersInUse } from "@/lib/artifacts/blobs/quarantine";
import type { Config } from "@/lib/platform/config";
import type { StorageProvider } from "@/lib/storage/artifact-storage";
import { checkStorage } from "@/lib/storage/check-storage";
import { storageOpener } from "../open-services";
import { type Finding, fail, type Installed, ok, reasonOf, warn } from "./finding";

const SAMPLE_SIZE = 10;
const LOW_DISK_GIB = 2;

/** A wrong bucket or an unmounted disk takes writes just as well, so the newest files are looked for too. */
async function checkProvider(config: Config, provider: StorageProvider, installed?: Installed) {
  const storage = await checkStorage(storageOpener(config), provider);
  const newest = await installed?.db
    .select({ key: blobs.key })
    .from(blobs)
    .where(and(eq(blobs.provider, provider), eq(blobs.state, "ready")))
    .orderBy(desc(blobs.createdAt))
    .limit(SAMPLE_SIZE);
  const found = await Promise.all((newest ?? []).map(({ key }) => storage.stat(key)));
  const missing = found.filter((object) => !object).length;
  if (missing === 0)
    return ok(`${provider} can be written to${found.length > 0 ? ", and holds the newest files" : ""}.`);
  return fail(
    `${provider} lacks ${missing} of the ${found.length} newest files. Check that it is the right folder or bucket, then run \`vitrine storage verify\`.`,
  );
}

async function checkDisk({ dataDir }: Config) {
  const { bavail, bsize } = await statfs(dataDir);
  const freeGib = (bavail * bsize) / 2 ** 30;
  const free = `${freeGib.toFixed(1)} GiB free in ${dataDir}.`;
  return freeGib < LOW_DISK_GIB ? warn(`Only ${free} Make room, or move VITRINE_DATA_DIR.`) : ok(free);
}

export async function checkFiles(config: Config, installed?: Installed): Promise<Finding[]> {
  if (!config.Artifacts__Enabled) return [ok("Files are switched off.")];
  const providers = installed ? await providersInUse(installed) : [config.Artifacts__StorageProvider];
  const checks = [...providers.map((provider) => checkProvider(config, provider, installed)), checkDisk(config)];
  return Promise.all(checks.map((check) => check.catch((error) => fail(reasonOf(error)))));
}
