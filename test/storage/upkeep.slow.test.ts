import { randomBytes, randomUUID } from "node:crypto";
import { mkdir, rm, writeFile } from "node:fs/promises";
import path from "node:path";
import { expect, it } from "vitest";
import { runVitrine } from "@/test/support/spawn-server";
import { filesOnDisk } from "@/test/support/storage/stored";
import { useTestServer } from "@/test/support/test-server";

const server = useTestServer();
const vitrine = (...args) => runVitrine(["storage", ...args], server.env);
const pathOf = (key) => path.join(server.env.VITRINE_DATA_DIR, "files", key);
const keyOf = async ({ id }) => (await filesOnDisk(server.env)).find((key) => key.includes(id));

it("verify names the files whose bytes are missing or corrupt, and uploading them again mends them", async () => {
  const bodies = [randomBytes(100), randomBytes(100), randomBytes(100)];
  const [lost, changed] = await Promise.all(bodies.map((body, index) => server.admin.upload(`${index}.bin`, body)));
  await rm(pathOf(await keyOf(lost)));
  await writeFile(pathOf(await keyOf(changed)), randomBytes(100));

  const { code, output } = await vitrine("verify");
  expect(code).toBe(1);
  expect(output).toMatch(new RegExp(`missing: Local \\S+\n  ${lost.id} 0.bin`));
  expect(output).toMatch(new RegExp(`corrupt: Local \\S+\n  ${changed.id} 1.bin`));
  expect(output).toMatch(/Checked 3 blobs .* 1 missing, 1 corrupt, 0 orphaned/);
  expect((await vitrine("verify", "--quick")).output).toContain("1 missing, 0 corrupt");

  for (const body of bodies) await server.admin.upload("again.bin", body);
  expect(await server.admin.download(lost.id)).toEqual(bodies[0]);
  expect(await server.admin.download(changed.id)).toEqual(bodies[1]);
  await server.admin.post("/api/admin/purge");
  expect(await filesOnDisk(server.env)).toHaveLength(3);
});

it("bytes that no row knows are quarantined and kept, and another installation's are not touched", async () => {
  const [stray, foreign] = [server.services.installationId, randomUUID()].map((id) => `${id}/ab/stray`);
  for (const key of [stray, foreign]) {
    await mkdir(path.dirname(pathOf(key)), { recursive: true });
    await writeFile(pathOf(key), "bytes");
  }
  expect(await vitrine("verify")).toMatchObject({
    code: 1,
    output: expect.stringContaining(`orphaned: Local ${stray}`),
  });

  expect(await server.admin.post("/api/admin/purge")).toMatchObject({ quarantined: 1 });
  expect(await server.admin.post("/api/admin/purge")).toMatchObject({ quarantined: 0 });
  expect(await filesOnDisk(server.env)).toEqual(expect.arrayContaining([stray, foreign]));
  expect(await vitrine("verify")).toMatchObject({ code: 0, output: expect.stringContaining("In quarantine: 1") });

  expect((await vitrine("quarantine", "--delete")).output).toContain(stray);
  expect(await filesOnDisk(server.env)).not.toContain(stray);
  expect(await filesOnDisk(server.env)).toContain(foreign);
});

it("a command in a folder with no installation says so, and makes none", async () => {
  const { code, output } = await runVitrine(["storage", "verify"], { VITRINE_DATA_DIR: pathOf("nothing") });
  expect({ code, output }).toMatchObject({ code: 1, output: expect.stringContaining("no installation in") });
  await expect(rm(pathOf("nothing"), { recursive: true })).rejects.toThrow("ENOENT");
});
