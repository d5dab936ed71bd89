import { execFileSync } from "node:child_process";
import { hash } from "node:crypto";
import { mkdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { zstdDecompressSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { connections } from "@/db/schema/delivery";
import { readableSettings } from "@/lib/delivery/connections/channel-account";
import { apiClient, signIn } from "../support/api-client.ts";
import { scratchFiles } from "../support/scratch-files.ts";
import { runVitrine } from "../support/spawn-server.ts";
import { startTestServer } from "../support/test-server.ts";

// The archive holds the whole data folder and a `vitrine backup`, as commit 9a8903e wrote them, and that release's
// answers about them. See write-fixture.ts.
const folder = scratchFiles()();
mkdirSync(folder);
const input = zstdDecompressSync(readFileSync(path.join(import.meta.dirname, "0.1.0.tar.zst")));
execFileSync("tar", ["-x", "--no-same-owner", "-f", "-"], { cwd: folder, input });
const record = JSON.parse(readFileSync(path.join(folder, "record.json"), "utf8"));

async function restoredFolder() {
  const VITRINE_DATA_DIR = path.join(folder, "restored");
  const { code, output } = await runVitrine(["restore", path.join(folder, "backup")], { VITRINE_DATA_DIR });
  expect([code, output]).toEqual([0, expect.stringContaining("Restored the database")]);
  return VITRINE_DATA_DIR;
}

describe.each([
  ["data folder", () => path.join(folder, "data")],
  ["backup", restoredFolder],
])("the %s of release 0.1.0", (_, openFolder) => {
  let server;
  let ada;
  beforeAll(async () => {
    const secrets = ["DATABASE_URL", "AUTH_SECRET", "Secrets__EncryptionKey", "Artifacts__SigningKey"];
    const unset = [...secrets, "Bootstrap__AdminEmail", "Bootstrap__AdminPassword", "Bootstrap__ApiKey"];
    const env = { ...Object.fromEntries(unset.map((name) => [name, ""])), VITRINE_DATA_DIR: await openFolder() };
    const ageMs = Date.now() - Date.parse(record.writtenAt);
    server = await startTestServer(env, { now: () => new Date(Date.now() - ageMs) });
    ada = await signIn(server.url, record.email);
  });
  afterAll(() => server?.stop());

  test("gives each person their account, projects, chats, files, versions, shares and search", async () => {
    expect(record.answers.length).toBeGreaterThan(50);
    for (const { key, path, body } of record.answers) {
      // Their text is indexed again in the background.
      if (path.includes("q="))
        await expect.poll(() => apiClient(server.url, key).get(path), { timeout: 60_000 }).toMatchObject(body);
      expect.soft(await apiClient(server.url, key).get(path), path).toMatchObject(body);
    }
  });

  test("finds the newest version's passage, once the files have been read again", async () => {
    const found = async () => (await ada.tool("search_artifacts", { query: '"rests on"' })).passages;
    await expect.poll(found, { timeout: 60_000 }).toMatchObject([{ text: expect.stringContaining("rests on rock") }]);
  });

  test("gives every file's bytes, also through an old share link", async () => {
    for (const [id, sha256] of Object.entries(record.files))
      expect(hash("sha256", await ada.download(id))).toBe(sha256);
    expect(await (await server.anonymous.request(record.sharePath)).text()).toContain("rests on clay");
  });

  test("shows previews, and lets the tools read the files", async () => {
    for (const preview of record.previews) {
      const typeOf = async () => (await ada.request(preview)).headers.get("content-type");
      await expect.poll(typeOf, { timeout: 60_000 }).toMatch(/^image\//);
    }
    for (const { id, result } of record.inspections) {
      expect(await ada.tool("inspect_artifact", { artifactId: id })).toMatchObject(result);
    }
  });

  test("can still read the connection's credentials", async () => {
    const [connection] = await server.services.db.select().from(connections);
    expect(connection.id).toBe(record.connectionId);
    expect(readableSettings(server.services, connection)).toMatchObject({ accessToken: "made-up-access-token" });
  });

  test("takes new work on the old files", async () => {
    expect(await ada.upload("report.md", "On sand", { replaces: record.documentId })).toMatchObject({ version: 3 });
    await ada.post(`/api/artifacts/${record.binnedId}/restore`);
    expect(String(await ada.download(record.binnedId))).toBe("Thrown out");
  });
});
