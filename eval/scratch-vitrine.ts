import { randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { environmentModels } from "@/lib/models/environment-models";
import { listModels } from "@/lib/models/list-models";
import { type Config, readConfig } from "@/lib/platform/config";
import { pythonDirectory } from "@/lib/python/environment";
import { checkDatabase } from "@/lib/server/doctor/check-database";
import { secretsPath } from "@/lib/server/load-secrets";
import { startServer } from "@/lib/server/start-server";
import { apiClient } from "@/test/support/api-client";

/** Those of the environment, and of the installation in this folder if there is one. */
async function configuredModels(config: Config) {
  await using cleanUp = new AsyncDisposableStack();
  const isInstalled = config.DATABASE_URL || existsSync(secretsPath(config));
  const installed = isInstalled ? (await checkDatabase(config, cleanUp)).installed : undefined;
  return await (installed ? listModels(installed) : environmentModels(config));
}

/** A temporary Vitrine with the configured models and Python, so that the eval leaves nothing in the real one. Gives its client. */
export async function startScratchVitrine(cleanUp: AsyncDisposableStack) {
  const configured = readConfig(process.env);
  const models = await configuredModels(configured);
  const folder = await mkdtemp(path.join(tmpdir(), "vitrine-eval-"));
  cleanUp.defer(() => rm(folder, { recursive: true, force: true }));
  const key = randomUUID();
  const config = readConfig({
    PORT: "0",
    LOG_LEVEL: "error",
    VITRINE_DATA_DIR: folder,
    Python__Directory: pythonDirectory(configured),
    Bootstrap__AdminEmail: "eval@example.test",
    Bootstrap__AdminPassword: randomUUID(),
    Bootstrap__ApiKey: key,
    Models__TimeoutSeconds: String(configured.Models__TimeoutSeconds),
  });
  const server = await startServer({ config, pages: "none" });
  cleanUp.defer(() => server.stop({ drainSeconds: 0 }));
  const client = apiClient(server.url, key);
  // In their order of preference, so that the same one is the default.
  for (const model of models)
    await client.post("/api/admin/models", { ...model, apiKey: model.apiKey(), isDefault: false });
  return client;
}
