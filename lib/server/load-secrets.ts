import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { link, readFile, rename, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { z } from "zod";
import { AppError } from "@/lib/errors";
import type { Config, Environment } from "@/lib/platform/config";
import { randomToken, type Secrets } from "@/lib/platform/secrets";

const secret = z.string().min(1);
const secretsSchema = z.object({
  authSecret: secret,
  encryptionKey: secret,
  signingKey: secret,
  databasePassword: secret,
});
export type GeneratedSecrets = z.infer<typeof secretsSchema>;

export const secretsPath = ({ dataDir }: Config) => path.join(dataDir, "secrets.json");
export const hasEmbeddedDatabase = ({ dataDir }: Config) => existsSync(path.join(dataDir, "postgres", "data"));

export const newSecrets = (): GeneratedSecrets => ({
  authSecret: randomToken(),
  encryptionKey: randomToken(),
  signingKey: randomToken(),
  databasePassword: randomToken(),
});

/** `saved` is a backup's secrets.env. The embedded database keeps its own password. */
export const withSavedSecrets = (own: GeneratedSecrets, saved: Environment): GeneratedSecrets => ({
  ...own,
  authSecret: saved.AUTH_SECRET ?? own.authSecret,
  encryptionKey: saved.Secrets__EncryptionKey ?? own.encryptionKey,
  signingKey: saved.Artifacts__SigningKey ?? own.signingKey,
});

/** The file appears whole or not at all. */
async function writeSecrets(config: Config, secrets: GeneratedSecrets, putInPlace: typeof link) {
  const draft = `${secretsPath(config)}.${randomUUID()}`;
  try {
    await writeFile(draft, JSON.stringify(secrets, null, 2), { mode: 0o600, flush: true });
    await putInPlace(draft, secretsPath(config));
  } finally {
    await rm(draft, { force: true });
  }
}

export const replaceSecrets = (config: Config, secrets: GeneratedSecrets) => writeSecrets(config, secrets, rename);

/** Undefined if the file is missing or damaged. */
export async function readGeneratedSecrets(config: Config): Promise<GeneratedSecrets | undefined> {
  if (!existsSync(secretsPath(config))) return undefined;
  const text = await readFile(secretsPath(config), "utf8");
  try {
    return secretsSchema.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}

/** Made once, before the database is: new ones could not open it. Of two processes that race, one wins. */
export async function loadGeneratedSecrets(config: Config): Promise<GeneratedSecrets> {
  const file = secretsPath(config);
  if (!existsSync(file) && !hasEmbeddedDatabase(config)) {
    await writeSecrets(config, newSecrets(), link).catch((error) => error.code === "EEXIST" || Promise.reject(error));
  }
  const secrets = await readGeneratedSecrets(config);
  if (secrets) return secrets;
  const remedy = hasEmbeddedDatabase(config)
    ? "Put it back from a copy of the data folder, or run `vitrine recover-secrets [<backup folder>]`."
    : "There is no database yet, so delete it and start again.";
  throw new AppError(
    "unavailable",
    `${file} is ${existsSync(file) ? "damaged" : "missing"}. Nothing was changed. ${remedy}`,
  );
}

/** The configuration's secrets, and generated ones for those that it leaves out. */
export function secretsOf(config: Config, generated?: GeneratedSecrets): Secrets {
  // With DATABASE_URL the configuration must give all three, but for the signing key while artifacts are off.
  return {
    authSecret: config.AUTH_SECRET ?? generated?.authSecret ?? randomToken(),
    encryptionKeys: config.Secrets__EncryptionKey ?? [generated?.encryptionKey ?? randomToken()],
    signingKeys: config.Artifacts__SigningKey ?? [generated?.signingKey ?? randomToken()],
  };
}
