import { AppError } from "@/lib/errors";
import { type Environment, readConfig } from "@/lib/platform/config";
import { hasEmbeddedDatabase } from "../load-secrets";

/** For commands that must not make a new, empty installation when they are run in the wrong folder. */
export function readInstalledConfig(env: Environment) {
  const config = readConfig(env);
  if (config.DATABASE_URL || hasEmbeddedDatabase(config)) return config;
  throw new AppError(
    "not_found",
    `There is no installation in ${config.dataDir}. Run this in the server's folder, or set VITRINE_DATA_DIR or DATABASE_URL.`,
  );
}
