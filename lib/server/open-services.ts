import { mkdir } from "node:fs/promises";
import { PgBoss } from "pg-boss";
import type { Logger } from "pino";
import { connectDatabase, databaseErrorCode, only } from "@/db/database";
import { migrateDatabase } from "@/db/migrate-database";
import { installation } from "@/db/schema/installation";
import { AppError, isAppError } from "@/lib/errors";
import { createMcpRuntime } from "@/lib/mcp-client/mcp-runtime";
import { createBackground } from "@/lib/platform/background";
import type { Config } from "@/lib/platform/config";
import { createEvents } from "@/lib/platform/events";
import { createMetrics } from "@/lib/platform/metrics";
import type { Services } from "@/lib/platform/services";
import { createFileCache } from "@/lib/resolver/file-cache";
import type { ArtifactStorage, StorageProvider } from "@/lib/storage/artifact-storage";
import { createStorage } from "@/lib/storage/create-storage";
import { createWorkerPool } from "@/lib/workers/worker-pool";
import { createLogger } from "./create-logger";
import { keepBallast, releaseBallastIfNeeded } from "./disk-ballast";
import { openEmbeddedPostgres } from "./embedded-postgres";
import { loadGeneratedSecrets, secretsOf } from "./load-secrets";

export type ServiceOptions = { config: Config; log?: Logger; now?: () => Date; isServer?: boolean };

/** The address at which this machine reaches a server that listens there. */
export function listeningUrl(host: string, port: number) {
  const name = ["0.0.0.0", "::"].includes(host) ? "127.0.0.1" : host;
  return `http://${name.includes(":") ? `[${name}]` : name}:${port}`;
}

/** DATABASE_URL's server, or the embedded one, with the secrets that go with it. Closing `cleanUp` lets go of it. */
export async function openDatabase({ config, isServer = false }: ServiceOptions, cleanUp: AsyncDisposableStack) {
  await mkdir(config.dataDir, { recursive: true, mode: 0o700 });
  if (config.DATABASE_URL) return { url: config.DATABASE_URL, secrets: secretsOf(config) };
  await releaseBallastIfNeeded(config.dataDir);
  const generated = await loadGeneratedSecrets(config);
  const { url, close } = await openEmbeddedPostgres({
    dataDir: config.dataDir,
    password: generated.databasePassword,
    isServer,
  });
  cleanUp.defer(close);
  if (isServer) cleanUp.defer(keepBallast(config.dataDir));
  return { url, secrets: secretsOf(config, generated) };
}

export function storageOpener(config: Config): Services["storage"] {
  const settings = {
    ...config,
    container: config.Artifacts__Container,
    bucket: config.Artifacts__Bucket,
    maxObjectBytes: config.Artifacts__MaxSizeBytes,
  };
  const drivers = new Map<StorageProvider, Promise<ArtifactStorage>>();
  return (provider = config.Artifacts__StorageProvider) => {
    const driver = drivers.get(provider) ?? createStorage(provider, settings);
    drivers.set(provider, driver);
    return driver;
  };
}

/** Opens all that a process holds, and registers its closing with `cleanUp`. It works on no job and serves nothing. */
export async function openServices(options: ServiceOptions, cleanUp: AsyncDisposableStack): Promise<Services> {
  const { config, log = createLogger(config), now = () => new Date(), isServer = false } = options;
  const { url, secrets } = await openDatabase(options, cleanUp);
  await migrateDatabase(url).catch((error) => {
    if (isAppError(error)) throw error;
    const reason = (error.cause ?? error).message || databaseErrorCode(error);
    throw new AppError("unavailable", `The database cannot be opened: ${reason}. Check DATABASE_URL.`, {
      cause: error,
    });
  });
  const { client, db } = connectDatabase(url);
  cleanUp.defer(() => client.end({ timeout: 2 }));

  const jobs = new PgBoss({ connectionString: url, max: 4, supervise: isServer, schedule: isServer });
  jobs.on("error", (error) => log.warn({ err: error }, "The job queue failed"));
  await jobs.start();
  cleanUp.defer(() => jobs.stop({ timeout: 10_000 }));

  const workers = createWorkerPool();
  cleanUp.defer(() => workers.close());
  const mcp = await createMcpRuntime(config.Mcp__ConfigFile);
  cleanUp.defer(async () => void (await mcp.connections.closeAll()));
  const background = createBackground(log);
  cleanUp.defer(async () => {
    background.abort();
    await background.idle();
  });

  return {
    config,
    secrets,
    installationId: only(await db.select().from(installation)).id,
    baseUrl: config.Artifacts__PublicBaseUrl ?? listeningUrl(config.HOST, config.PORT),
    db,
    storage: storageOpener(config),
    cache: createFileCache({ directory: config.cacheDir, maxBytes: config.Artifacts__CacheMaxBytes }),
    workers,
    mcp,
    jobs,
    events: await createEvents(client),
    background,
    log,
    metrics: createMetrics(),
    now,
  };
}

/** For commands: runs `work` on the installation, whether or not its server is running. */
export async function withServices<Result>(
  config: Config,
  work: (services: Services) => Promise<Result>,
): Promise<Result> {
  await using cleanUp = new AsyncDisposableStack();
  return await work(await openServices({ config }, cleanUp));
}
