import { randomBytes } from "node:crypto";
import { writeFile } from "node:fs/promises";
import path from "node:path";
import { afterAll, beforeAll, expect, it, onTestFinished, vi } from "vitest";
import { runVitrine, spawnVitrine } from "@/test/support/spawn-server";
import { startAzurite } from "@/test/support/storage/azurite";
import { END_LEASES, filesOnDisk, MIB, query, sha256 } from "@/test/support/storage/stored";
import { startTestServer } from "@/test/support/test-server";

let azurite;
beforeAll(async () => {
  azurite = await startAzurite();
});
afterAll(() => azurite?.stop());

/** A server that takes new files on Azure, with older ones of these sizes on its disk. */
async function switchedServer(sizes) {
  const before = await startTestServer();
  const files = await Promise.all(sizes.map((size) => before.admin.upload("a.png", randomBytes(size))));
  await before.stop({ keepData: true });
  const server = await startTestServer({ ...before.env, ...azurite.env });
  onTestFinished(() => server.stop());
  return { ...server, files };
}

it("moves every blob while serving, and goes on after a kill", async () => {
  const { admin, env, files, services } = await switchedServer([0, 9 * MIB, ...Array(10).fill(10_000)]);
  const readAll = async () => {
    for (const file of files) expect(sha256(await admin.download(file.id))).toBe(file.sha256);
  };

  // With one row held, the first run cannot end before it is killed.
  const client = services.db.$client;
  await client.begin(async (holder) => {
    await holder`select 1 from blobs where size_bytes = 0 for update`;
    const { child, exited } = spawnVitrine(["storage", "migrate"], env);
    const moved = () => client`select 1 from blobs where state = 'ready' and provider = 'Azure'`;
    await vi.waitUntil(async () => (await moved()).length >= 3, 60_000);
    child.kill("SIGKILL");
    await exited;
  });

  let result;
  const migrating = runVitrine(["storage", "migrate"], env).then((ended) => (result = ended));
  await admin.delete(`/api/artifacts/${files.pop().id}?permanent=true`);
  files.push(await admin.upload("new.png", randomBytes(100)));
  while (!result) await readAll();
  expect(await migrating).toEqual({ code: 0, output: expect.stringContaining("to Azure; 0 left elsewhere") });

  expect((await filesOnDisk(env)).length, "old copies stay for their links").toBeGreaterThan(10);
  await query(env, END_LEASES);
  await admin.post("/api/admin/purge");
  expect(await filesOnDisk(env)).toEqual([]);
  await readAll();
  const verified = await runVitrine(["storage", "verify"], env);
  expect(verified).toEqual({ code: 0, output: expect.stringMatching(/Checked 12 blobs .* on Azure: 0 missing/) });
});

it("reports a corrupt blob and leaves it where it is, and moves the others", async () => {
  const { env, files } = await switchedServer([100, 200]);
  const key = (await filesOnDisk(env)).find((each) => each.includes(files[0].id));
  await writeFile(path.join(env.VITRINE_DATA_DIR, "files", key), randomBytes(100));

  const { code, output } = await runVitrine(["storage", "migrate", "--keep-minutes", "0"], env);
  expect(code).toBe(1);
  expect(output).toContain(`not moved: ${key}: Its bytes on Local are corrupt.\nMoved 1 blob`);
  expect(await filesOnDisk(env)).toEqual([key]);
});

it("names a target that is unknown or not set up", async () => {
  const { env } = await switchedServer([]);
  for (const [to, cause] of [
    ["Dropbox", /to.*"Local"/],
    ["s3", /AWS_ACCESS_KEY_ID/],
  ]) {
    expect(await runVitrine(["storage", "migrate", "--to", to], env)).toEqual({
      code: 1,
      output: expect.stringMatching(cause),
    });
  }
});
