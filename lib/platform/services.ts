import type { PgBoss } from "pg-boss";
import type { Logger } from "pino";
import type { Database } from "@/db/database";
import type { FileCache } from "@/lib/resolver/file-cache";
import type { ArtifactStorage, StorageProvider } from "@/lib/storage/artifact-storage";
import type { WorkerPool } from "@/lib/workers/worker-pool";
import type { Background } from "./background";
import type { Config } from "./config";
import type { Events } from "./events";
import type { Metrics } from "./metrics";
import type { Secrets } from "./secrets";

/**
 * What a process holds. It is made once at start and passed to every function that needs it. A folder higher up adds
 * what only it uses with `declare module`, as lib/mcp-client/mcp-runtime.ts does.
 */
export interface Services {
  config: Config;
  secrets: Secrets;
  installationId: string;
  /** Where others reach this server, with no trailing slash. Never taken from a request. */
  baseUrl: string;
  db: Database;
  /** A provider's driver; by default that of the provider which takes new bytes. */
  storage(provider?: StorageProvider): Promise<ArtifactStorage>;
  cache: FileCache;
  workers: WorkerPool;
  jobs: PgBoss;
  events: Events;
  background: Background;
  log: Logger;
  metrics: Metrics;
  now(): Date;
}
