import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { link, readFile, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import type { Config } from "@/lib/platform/config";
import { randomToken, type Secrets } from "@/lib/platform/secrets";

export type GeneratedSecrets = Record<"authSecret" | "encryptionKey" | "signingKey" | "databasePassword", string>;

export const secretsPath = ({ dataDir }: Config) => path.join(dataDir, "secrets.json");

/** Made once. The file appears whole or not at all, and of two processes that race, one wins. */
export async function loadGeneratedSecrets(config: Config): Promise<GeneratedSecrets> {
  const file = secretsPath(config);
  if (!existsSync(file)) {
    const names = ["authSecret", "encryptionKey", "signingKey", "databasePassword"];
    const draft = `${file}.${randomUUID()}`;
    await writeFile(draft, JSON.stringify(Object.fromEntries(names.map((name) => [name, randomToken()])), null, 2), {
      mode: 0o600,
      flush: true,
    });
    await link(draft, file)
      .catch((error) => error.code === "EEXIST" || Promise.reject(error))
      .finally(() => rm(draft));
  }
  return JSON.parse(await readFile(file, "utf8"));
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
