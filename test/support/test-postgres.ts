import { randomUUID } from "node:crypto";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import postgres from "postgres";
import { openEmbeddedPostgres } from "@/lib/server/embedded-postgres";

async function execute(url, ...statements) {
  const client = postgres(url, { max: 1 });
  for (const statement of statements) await client.unsafe(statement);
  await client.end();
}

/** A PostgreSQL of its own in a temporary folder. */
export async function startTestPostgres() {
  const dataDir = await mkdtemp(path.join(tmpdir(), "vitrine-postgres-"));
  const { url, close } = await openEmbeddedPostgres({ dataDir, password: randomUUID(), isServer: false });
  return {
    url,
    dataDir,
    /** For a server that no test kills: making a database then takes milliseconds. */
    skipDiskSync: () =>
      execute(
        url,
        "alter system set fsync = off",
        "alter system set full_page_writes = off",
        "select pg_reload_conf()",
      ),
    async stop() {
      await close();
      await rm(dataDir, { recursive: true, force: true });
    },
  };
}

/** The URL of a new, empty database, by default on the server that the whole test run shares. */
export async function createTestDatabase(serverUrl = process.env.VITRINE_TEST_POSTGRES) {
  const name = `test_${randomUUID().replaceAll("-", "")}`;
  await execute(serverUrl, `create database ${name}`);
  return serverUrl.replace(/\/postgres$/, `/${name}`);
}
