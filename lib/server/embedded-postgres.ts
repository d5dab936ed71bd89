import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import postgres from "postgres";
import { databaseErrorCode } from "@/db/database";
import { AppError } from "@/lib/errors";
import { diskSpaceOf } from "@/lib/platform/disk-space";
import { isPostgresProcess } from "./is-postgres-process";
import { postgresPrograms, type RunProgram } from "./postgres-programs";

const WATCH_MS = 2000;
const START_SECONDS = 600;
const WRONG_PASSWORD = "28P01";

type Options = {
  dataDir: string;
  password: string;
  /** Only one server may use a folder; commands such as `backup` can join it. */
  isServer: boolean;
};

const wrongPassword = (folder: string) =>
  new AppError(
    "unavailable",
    `The database in ${folder} refuses the password in secrets.json. Put back the file that belongs to it, or run \`vitrine recover-secrets\`.`,
  );

async function freePort() {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  return port;
}

/** Builds the cluster beside its place, so that a kill half-way leaves nothing that looks like a database. */
async function initialise(run: RunProgram, folder: string, password: string) {
  await rm(path.join(folder, "draft"), { recursive: true, force: true });
  await writeFile(path.join(folder, "password"), password, { mode: 0o644 });
  const locale = ["--encoding=UTF8", "--locale=C", "--locale-provider=builtin", "--builtin-locale=C.UTF-8"];
  await run("initdb", ["-D", "draft", "-U", "vitrine", "--auth=scram-sha-256", "--pwfile=password", ...locale]);
  await rm(path.join(folder, "password"));
  await rename(path.join(folder, "draft"), path.join(folder, "data"));
}

/** The port of the server that is running on the folder. A lock file that no such server holds is removed. */
async function runningPort(folder: string, urlOf: (port: number) => string) {
  const lockFile = path.join(folder, "data", "postmaster.pid");
  for (let waited = 0; waited < START_SECONDS && existsSync(lockFile); waited += 0.25) {
    const [pid, , , port] = (await readFile(lockFile, "utf8").catch(() => "")).split("\n").map(Number);
    const client = postgres(urlOf(port || 1), { max: 1, connect_timeout: 5 });
    const failure = await client`select 1`
      .then(() => undefined, databaseErrorCode)
      .finally(() => client.end({ timeout: 0 }));
    if (!failure) return port;
    if (failure === WRONG_PASSWORD) throw wrongPassword(folder);
    // PostgreSQL would take any program that has the old process id for itself, and refuse to start.
    if (failure !== "57P03" && !(await isPostgresProcess(pid ?? 0))) await rm(lockFile, { force: true });
    else await sleep(250);
  }
  return undefined;
}

async function startOn(run: RunProgram, folder: string, port: number) {
  // Left to itself the write-ahead log grows to 1 GB, which on a small disk is more than the reserve.
  const walMib = Math.max(32, Math.floor((await diskSpaceOf(folder)).reserveBytes / 2 ** 21));
  const settings = `-p ${port} -c listen_addresses=127.0.0.1 -c unix_socket_directories= -c random_page_cost=1.1 -c jit=off -c min_wal_size=32MB -c max_wal_size=${walMib}MB`;
  await run("pg_ctl", ["start", "-D", "data", "-l", "server.log", "-t", String(START_SECONDS), "-o", settings]).catch(
    async (error) => {
      const log = await readFile(path.join(folder, "server.log"), "utf8").catch(() => "");
      throw new AppError("unavailable", `${error.message}\n${log.trim().split("\n").slice(-5).join("\n")}`);
    },
  );
  return port;
}

/** Starts the data folder's PostgreSQL, or adopts the one that a killed Vitrine left. Its last user stops it. */
export async function openEmbeddedPostgres({ dataDir, password, isServer }: Options) {
  const folder = path.join(dataDir, "postgres");
  await mkdir(folder, { recursive: true, mode: 0o700 });
  const run = await postgresPrograms(folder);
  if (!existsSync(path.join(folder, "data"))) await initialise(run, folder, password);

  const urlOf = (port: number) => `postgres://vitrine:${password}@127.0.0.1:${port}/postgres`;
  const port = (await runningPort(folder, urlOf)) ?? (await startOn(run, folder, await freePort()));

  // Advisory locks end with their session, so a process that was killed holds none.
  const session = postgres(urlOf(port), { max: 1, max_lifetime: null, onnotice: () => {} });
  const claim = async () => {
    await session`select pg_advisory_lock_shared(hashtext('vitrine-users'))`;
    return !isServer || (await session`select pg_try_advisory_lock(hashtext('vitrine-server')) as won`)[0]?.won;
  };
  await session`select 1`.catch(async (error) => {
    await session.end();
    if (databaseErrorCode(error) !== WRONG_PASSWORD) throw error;
    // A server that was already running has taken the password, so this one is ours to stop.
    await run("pg_ctl", ["stop", "-D", "data", "-m", "fast"]);
    throw wrongPassword(folder);
  });
  // The session of a server that was killed a moment ago may not have ended yet.
  if (!(await claim()) && !(await sleep(1500).then(claim))) {
    await session.end();
    throw new AppError(
      "conflict",
      `Another Vitrine is running on ${dataDir}. Stop it, or set another VITRINE_DATA_DIR.`,
    );
  }

  const closing = new AbortController();
  const revive = async () => (await runningPort(folder, urlOf)) ?? startOn(run, folder, port);
  const watching = (async () => {
    while (await sleep(WATCH_MS, true, { signal: closing.signal, ref: false }).catch(() => false)) {
      await claim().catch(() => revive().catch(() => {}));
    }
  })();

  return {
    url: urlOf(port),
    async close() {
      closing.abort();
      await watching;
      const [last] = await session`select pg_try_advisory_lock(hashtext('vitrine-users')) as alone`.catch(() => []);
      await session.end();
      if (last?.alone) await run("pg_ctl", ["stop", "-D", "data", "-m", "fast"]);
    },
  };
}
