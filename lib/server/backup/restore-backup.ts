import { readFile } from "node:fs/promises";
import { parseEnv } from "node:util";
import postgres, { type TransactionSql } from "postgres";
import type { Amount } from "@/lib/artifacts/blobs/walk-blobs";
import { AppError } from "@/lib/errors";
import { type Config, type Environment, readConfig } from "@/lib/platform/config";
import { decryptSecret } from "@/lib/platform/secrets";
import { checkStorage } from "@/lib/storage/check-storage";
import { loadGeneratedSecrets, replaceSecrets, secretsOf, withSavedSecrets } from "../load-secrets";
import { openDatabase, storageOpener } from "../open-services";
import { copyBlobs } from "./copy-blobs";
import { loadTables, migrationsOf } from "./load-tables";
import { layoutOf, type Manifest, readManifest } from "./manifest";

async function requireEmpty(sql: TransactionSql, config: Config) {
  const tables = await sql`select 1 from pg_tables where schemaname in ('public', 'drizzle', 'pgboss')`;
  if (tables.length === 0) return;
  const advice = config.DATABASE_URL ? "Set DATABASE_URL to a new database" : "Set VITRINE_DATA_DIR to an empty folder";
  throw new AppError("conflict", `The database here is not empty, and a restore overwrites nothing. ${advice}.`);
}

/** The files go to the configured provider, wherever they lay before. */
async function restoreFiles(
  sql: TransactionSql,
  config: Config,
  folder: string,
  manifest: Manifest,
  onProgress: (copied: Amount) => void,
) {
  const { providers } = manifest;
  const to = await checkStorage(storageOpener(config), config.Artifacts__StorageProvider);
  const { copied, damagedKeys } = await copyBlobs(sql, {
    providers,
    from: async () => layoutOf(folder).files,
    to,
    onProgress,
  });
  const known = new Set(manifest.damagedKeys);
  const spoilt = damagedKeys.filter((key) => !known.has(key));
  if (spoilt.length > 0) {
    const list = spoilt.slice(0, 20).map((key) => `\n  files/${key}`);
    throw new AppError(
      "invalid_request",
      `Nothing was restored. Missing or corrupt in the backup (${spoilt.length}):${list.join("")}`,
    );
  }
  await sql`delete from blobs where state <> 'ready' and provider = any(${providers})`;
  await sql`update blobs set provider = ${to.provider}, damaged = key = any(${damagedKeys}::text[]) where provider = any(${providers})`;
  return copied;
}

function canDecrypt(config: Config, { keyCheck }: Manifest) {
  try {
    return Boolean(decryptSecret(secretsOf(config), keyCheck));
  } catch {
    return false;
  }
}

/** Restores into an empty database, in one transaction that commits only once every file has passed its hash. */
export async function restoreBackup(env: Environment, folder: string, onProgress: (copied: Amount) => void) {
  const layout = layoutOf(folder);
  const manifest = await readManifest(folder);
  migrationsOf(manifest);
  const saved = parseEnv(await readFile(layout.secrets, "utf8"));
  const unset = Object.entries(saved).filter(([name]) => !env[name]?.trim());
  const config = readConfig({ ...env, ...Object.fromEntries(unset) });

  await using cleanUp = new AsyncDisposableStack();
  const client = postgres((await openDatabase({ config }, cleanUp)).url, {
    max: 1,
    max_lifetime: null,
    onnotice: () => {},
  });
  cleanUp.defer(() => client.end({ timeout: 2 }));
  const copied = await client.begin(async (sql) => {
    await requireEmpty(sql, config);
    await loadTables(sql, layout.tables, manifest);
    const files = await restoreFiles(sql, config, folder, manifest, onProgress);
    if (!config.DATABASE_URL) await replaceSecrets(config, withSavedSecrets(await loadGeneratedSecrets(config), saved));
    return files;
  });
  await client`analyze`;

  const notes = manifest.damagedKeys.map((key) => `Missing or corrupt already when the backup was made: ${key}`);
  if (config.DATABASE_URL && unset.length > 0) {
    notes.push(`Before you start the server, set ${unset.map(([name]) => name).join(", ")} as in ${layout.secrets}.`);
  }
  if (!canDecrypt(config, manifest)) {
    notes.push(
      "Stored credentials cannot be read until Secrets__EncryptionKey lists the key that the backed-up server had.",
    );
  }
  return { createdAt: manifest.createdAt, copied, notes };
}
