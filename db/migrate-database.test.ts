import { cp, mkdir, readFile, writeFile } from "node:fs/promises";
import path from "node:path";
import { migrate } from "drizzle-orm/postgres-js/migrator";
import { expect, it, onTestFinished } from "vitest";
import { listModels } from "@/lib/models/list-models";
import { openEmbeddedPostgres } from "@/lib/server/embedded-postgres";
import earlier from "@/test/fixtures/first-migration.json";
import { signIn } from "@/test/support/api-client";
import { zipEntry } from "@/test/support/documents";
import { scratchFiles } from "@/test/support/scratch-files";
import { ADMIN_EMAIL } from "@/test/support/test-environment";
import { createTestDatabase } from "@/test/support/test-postgres";
import { startTestServer } from "@/test/support/test-server";
import { connectDatabase } from "./database";
import { migrateDatabase, migrationsFolder } from "./migrate-database";

const scratch = scratchFiles();

async function applyFirstMigration({ client, db }) {
  const folder = scratch();
  await cp(migrationsFolder, folder, { recursive: true });
  const journalFile = path.join(folder, "meta/_journal.json");
  const { entries } = JSON.parse(await readFile(journalFile, "utf8"));
  expect(entries.length).toBeGreaterThan(1);
  await writeFile(journalFile, JSON.stringify({ entries: entries.slice(0, 1) }));
  await client`create extension pg_trgm`;
  await migrate(db, { migrationsFolder: folder });
}

/** The fixture holds rows and files as Vitrine stored them. It stands for users' data, so it must never be edited. */
async function writeEarlierDataFolder() {
  const dataDir = scratch();
  for (const [name, base64] of Object.entries(earlier.files)) {
    await mkdir(path.dirname(path.join(dataDir, name)), { recursive: true });
    await writeFile(path.join(dataDir, name), base64, "base64");
  }
  await writeFile(path.join(dataDir, "secrets.json"), JSON.stringify(earlier.secrets));
  const postgres = await openEmbeddedPostgres({ dataDir, password: earlier.secrets.databasePassword, isServer: false });
  const { client, db } = connectDatabase(postgres.url);
  await applyFirstMigration({ client, db });
  for (const [table, rows] of Object.entries(earlier.rows)) {
    const columns = Object.keys(rows[0]).map((name) => `"${name}"`);
    await client.unsafe(
      `insert into ${table} (${columns}) overriding system value select ${columns} from json_populate_recordset(null::${table}, $1::text::json)`,
      [JSON.stringify(rows)],
    );
  }
  await client.end();
  await postgres.close();
  return dataDir;
}

it("opens a data folder of the first migration level whole", async () => {
  const unset = [
    "DATABASE_URL",
    "AUTH_SECRET",
    "Secrets__EncryptionKey",
    "Artifacts__SigningKey",
    "Bootstrap__AdminEmail",
    "Bootstrap__AdminPassword",
    "Bootstrap__ApiKey",
  ];
  const server = await startTestServer({
    ...Object.fromEntries(unset.map((name) => [name, ""])),
    VITRINE_DATA_DIR: await writeEarlierDataFolder(),
  });
  onTestFinished(() => server.stop());

  const person = await signIn(server.url, ADMIN_EMAIL);
  const { conversations } = await person.get("/api/conversations");
  const { messages } = await server.admin.get(`/api/conversations/${conversations[0].id}/messages`);
  const [upload, zip] = messages.map(({ artifacts }) => artifacts[0]);
  expect([messages[0].parts[0].text, upload.fileName]).toEqual(["Pack it", "報告 100%.txt"]);
  expect(zipEntry(scratch(await person.download(zip.id)), "*.txt")).toBe("Span 2 sags.");
  expect((await person.get(`/api/conversations/${conversations[0].id}/artifacts`)).artifacts[1].json_body).toEqual({
    kN: [1, 2],
  });
  expect(await (await server.anonymous.request(earlier.sharePath)).text()).toBe("Span 2 sags.");
  expect((await listModels(server.services))[0].apiKey()).toBe("made-up-provider-key");
  expect(await person.get("/api/connections")).toMatchObject({ connections: [] });
});

it("lets processes that start together take turns, and refuses a database of a newer Vitrine", async () => {
  const url = await createTestDatabase();
  await Promise.all([url, url, url].map(migrateDatabase));
  const { client } = connectDatabase(url);
  onTestFinished(() => client.end());
  expect(await client`select id from installation`).toHaveLength(1);
  await client`insert into drizzle.__drizzle_migrations (hash, created_at) select 'later', max(created_at) + 1 from drizzle.__drizzle_migrations`;
  await expect(startTestServer({ DATABASE_URL: url, VITRINE_DATA_DIR: scratch() })).rejects.toThrow(
    "written by a newer Vitrine. Upgrade",
  );
});
