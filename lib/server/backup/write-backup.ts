import { mkdir, readdir, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import postgres, { type Sql } from "postgres";
import { BACKUP_LOCK } from "@/lib/artifacts/blobs/remove-blob";
import type { Amount } from "@/lib/artifacts/blobs/walk-blobs";
import { AppError, isAppError } from "@/lib/errors";
import type { Config } from "@/lib/platform/config";
import { encryptSecret, type Secrets } from "@/lib/platform/secrets";
import { syncFolder } from "@/lib/storage/local-storage";
import { causeOf } from "@/lib/storage/storage-errors";
import { openDatabase, storageOpener } from "../open-services";
import { copyBlobs } from "./copy-blobs";
import { dumpTables } from "./dump-tables";
import { layoutOf, type Manifest } from "./manifest";

type BackupOptions = { withBuckets: boolean; onProgress(copied: Amount): void };

async function claimFolder(folder: string) {
  await mkdir(folder, { recursive: true, mode: 0o700 });
  if ((await readdir(folder)).length > 0) throw new AppError("conflict", `${folder} is not empty. Name a new folder.`);
}

/** Secrets that the operator set are the operator's to keep. The others are written as the variables that replace them. */
function generatedSecrets(config: Config, secrets: Secrets) {
  if (config.DATABASE_URL) return [];
  const variables = [
    ["AUTH_SECRET", secrets.authSecret],
    ["Secrets__EncryptionKey", secrets.encryptionKeys[0]],
    ["Artifacts__SigningKey", secrets.signingKeys[0]],
  ] as const;
  return variables.filter(([name]) => !config[name]).map(([name, value]) => `${name}=${value}\n`);
}

async function copySnapshot(client: Sql, config: Config, folder: string, { withBuckets, onProgress }: BackupOptions) {
  const layout = layoutOf(folder);
  // Before the snapshot: no bytes that it names are deleted until this session ends.
  await client`select pg_advisory_lock(${BACKUP_LOCK})`;
  return client.begin("isolation level repeatable read read only", async (sql) => {
    const createdAt = new Date().toISOString();
    const database = await dumpTables(sql, layout.tables);
    const inUse = (await sql`select distinct provider from blobs where state = 'ready'`).map((row) =>
      String(row.provider),
    );
    const providers = withBuckets ? inUse : ["Local"];
    const files = await copyBlobs(sql, { providers, from: storageOpener(config), to: layout.files, onProgress });
    return { createdAt, ...database, providers, ...files, leftOut: inUse.filter((name) => !providers.includes(name)) };
  });
}

/** Writes the database and its files as they were at one moment, while the server runs. It changes neither. */
export async function writeBackup(config: Config, folder: string, options: BackupOptions) {
  const layout = layoutOf(folder);
  await claimFolder(folder);
  try {
    await using cleanUp = new AsyncDisposableStack();
    const { url, secrets } = await openDatabase({ config }, cleanUp);
    const client = postgres(url, { max: 1, max_lifetime: null });
    cleanUp.defer(() => client.end({ timeout: 2 }));

    const { copied, leftOut, ...contents } = await copySnapshot(client, config, folder, options);
    const variables = generatedSecrets(config, secrets);
    await writeFile(layout.secrets, variables.join(""), { mode: 0o600, flush: true });
    const manifest: Manifest = { format: 1, ...contents, keyCheck: encryptSecret(secrets, "vitrine") };
    await syncFolder(layout.tables);
    await writeFile(layout.manifest, JSON.stringify(manifest, null, 2), { flush: true });
    await syncFolder(folder);

    const notes = [
      ...leftOut.map((provider) => `The files on ${provider} are not in it; --with-buckets copies them too.`),
      ...(variables.length < 3
        ? ["Secrets that are set in the environment are not in it. Keep them safe as well."]
        : []),
      ...contents.damagedKeys.map((key) => `Missing or corrupt in storage: ${key}. Run \`vitrine storage verify\`.`),
    ];
    return { copied, notes, isWhole: contents.damagedKeys.length === 0 };
  } catch (cause) {
    for (const name of await readdir(folder)) await rm(path.join(folder, name), { recursive: true, force: true });
    const reason = isAppError(cause) && !cause.cause ? cause.message : causeOf(isAppError(cause) ? cause.cause : cause);
    throw new AppError("unavailable", `No backup was written: ${reason}`, { cause });
  }
}
