import { readFile } from "node:fs/promises";
import path from "node:path";
import { parseEnv } from "node:util";
import { AppError } from "@/lib/errors";
import { readConfig } from "@/lib/platform/config";
import { layoutOf, readManifest } from "../backup/manifest";
import type { CommandInput } from "../commands";
import {
  hasEmbeddedDatabase,
  newSecrets,
  readGeneratedSecrets,
  replaceSecrets,
  withSavedSecrets,
} from "../load-secrets";
import { postgresPrograms } from "../postgres-programs";

async function secretsOfBackup(folder: string) {
  await readManifest(folder);
  return parseEnv(await readFile(layoutOf(folder).secrets, "utf8"));
}

/** Gives the embedded database a new password, and writes a secrets.json that holds it. No other data changes. */
export async function recoverSecrets({ positionals: [backup], env }: CommandInput) {
  const config = readConfig(env);
  if (config.DATABASE_URL || !hasEmbeddedDatabase(config)) {
    throw new AppError(
      "not_found",
      `There is no embedded database in use in ${config.dataDir}, so nothing to recover.`,
    );
  }
  const found = await readGeneratedSecrets(config);
  const fresh = newSecrets();
  const own = { ...fresh, ...found, databasePassword: fresh.databasePassword };
  const secrets = backup ? withSavedSecrets(own, await secretsOfBackup(path.resolve(backup))) : own;

  // Single-user mode asks for no password and opens no port. It refuses to run while a server does.
  const run = await postgresPrograms(path.join(config.dataDir, "postgres"));
  const input = `alter role vitrine password '${secrets.databasePassword}';\n`;
  await run("postgres", ["--single", "-D", "data", "-c", "exit_on_error=on", "postgres"], input).catch((error) => {
    if (!error.message.includes("postmaster.pid")) throw error;
    const pid = /PID (\d+)/.exec(error.message)?.[1];
    throw new AppError("conflict", `The database is running. Stop Vitrine; if it is stopped, end process ${pid}.`);
  });
  await replaceSecrets(config, secrets);

  console.log("The database has a new password, which is in secrets.json. Vitrine can be started.");
  if (backup || found) return;
  console.log(
    "Secrets that the environment does not set are new: everyone signs in again, links made before stop working, and " +
      "stored model keys, agent tokens and channel credentials must be entered again. `vitrine doctor` counts them.",
  );
}
