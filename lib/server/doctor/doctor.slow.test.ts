import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { LLMock } from "@copilotkit/aimock";
import { sql } from "drizzle-orm";
import postgres from "postgres";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { startHttpServer } from "@/test/support/http-server";
import { runVitrine } from "@/test/support/spawn-server";
import { createTestDatabase } from "@/test/support/test-postgres";
import { useTestServer } from "@/test/support/test-server";

const KEY = "made-up-model-key";
const mock = await LLMock.create({ host: "127.0.0.1", port: 0 });
const emptyFolder = await mkdtemp(path.join(tmpdir(), "vitrine-doctor-"));
const server = useTestServer();
const doctor = (changes) => runVitrine(["doctor"], { ...server.env, PORT: new URL(server.url).port, ...changes });

async function serve(status, body, headers) {
  const other = await startHttpServer((_req, res) => res.writeHead(status, headers).end(JSON.stringify(body)));
  onTestFinished(other.close);
  return other;
}

beforeAll(async () => {
  mock.on({ endpoint: "chat" }, { content: "OK" });
  const model = { provider: "openai-compatible", model: "talker", baseUrl: `${mock.url}/v1`, apiKey: KEY };
  await server.admin.post("/api/admin/models", { ...model, capabilities: ["chat"] });
  await server.admin.upload("a.txt", "a");
});
afterAll(() => Promise.all([mock.stop(), rm(emptyFolder, { recursive: true })]));

test("a sound installation passes while it serves", async () => {
  const { code, output } = await doctor();
  expect(output).toMatch(/Database\n {2}ok +PostgreSQL \d+\.\d+, at DATABASE_URL/);
  expect(output).toMatch(/ok +Local can be written to, and holds the newest files/);
  expect(output).toMatch(/ok +talker answered in \d+ ms/);
  expect(output).toContain(`${server.url} reaches this installation`);
  expect(code).toBe(0);
});

test("each fault is named with its setting in one run, and no key is printed", async () => {
  const refusing = await serve(401, { error: { message: `Incorrect API key: ${KEY}` } });
  const stranger = await serve(200, { status: "ok", installationId: crypto.randomUUID() });
  const { code, output } = await doctor({
    VITRINE_DATA_DIR: path.join(emptyFolder, "unmounted"),
    Secrets__EncryptionKey: "another-key-0123456789abcdef",
    OPENAI_BASE_URL: refusing.url,
    OPENAI_API_KEY: KEY,
    Models__Chat: "big",
    Artifacts__PublicBaseUrl: stranger.url,
  });
  expect(output).toMatch(/fail +Stored credentials that cannot be decrypted: 1.*Secrets__EncryptionKey/);
  expect(output).toMatch(/fail +Local lacks 1 of the 1 newest files/);
  expect(output).toMatch(/fail +big answered 401: Incorrect API key: \[key\]/);
  expect(output).toMatch(/fail +talker: A stored credential cannot be decrypted/);
  expect(output).toMatch(/fail +\S+ is another Vitrine.*Artifacts__PublicBaseUrl/);
  expect(output).not.toContain(KEY);
  expect(code).toBe(1);
});

test("without the database, the rest is still checked", async () => {
  const url = Object.assign(new URL(server.env.DATABASE_URL), { password: "not-the-password" });
  const proxy = await serve(302, "", { location: "/sign-in" });
  const { code, output } = await doctor({ DATABASE_URL: url.href, Artifacts__PublicBaseUrl: proxy.url });
  expect(output).toMatch(/fail +It cannot be opened: password authentication failed.*DATABASE_URL/);
  expect(output).toMatch(/ok +Local can be written to/);
  expect(output).toMatch(/fail +\S+ redirects to \/sign-in/);
  expect(output).not.toContain("not-the-password");
  expect(code).toBe(1);
});

test("an empty database and a stopped server are only warnings, and no table is made", async () => {
  const stopped = await startHttpServer(() => {});
  await stopped.close();
  const DATABASE_URL = await createTestDatabase();
  const { code, output } = await doctor({ DATABASE_URL, PORT: new URL(stopped.url).port });
  expect(output).toMatch(/warn +It is empty.*warn +No chat model.*warn +Vitrine is not running/s);
  expect(code).toBe(0);
  const client = postgres(DATABASE_URL);
  onTestFinished(() => client.end());
  expect(await client`select from pg_tables where schemaname in ('public', 'drizzle')`).toHaveLength(0);
});

test("in the wrong folder it makes no installation", async () => {
  const folder = path.join(emptyFolder, "nothing");
  expect(await runVitrine(["doctor"], { VITRINE_DATA_DIR: folder })).toEqual({
    code: 1,
    output: expect.stringContaining("There is no installation"),
  });
  expect(existsSync(folder)).toBe(false);
});

test("a database from a newer version fails", async () => {
  await server.services.db.execute(sql`update drizzle.__drizzle_migrations set created_at = created_at + 1`);
  expect(await doctor()).toEqual({ code: 1, output: expect.stringMatching(/fail +It was written by a newer Vitrine/) });
});
