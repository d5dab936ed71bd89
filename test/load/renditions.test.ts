import { mkdir, readdir, writeFile } from "node:fs/promises";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { selectArtifacts } from "@/lib/artifacts/artifact";
import { ensureRendition, requireRendition } from "@/lib/artifacts/renditions";
import { withScratchFile } from "@/lib/platform/scratch";
import { filesOnDisk } from "@/test/support/storage/stored";
import { useTestServer } from "@/test/support/test-server";

const server = useTestServer();
const sweep = () => server.admin.post("/api/admin/purge");

async function upload(user, name, text) {
  const { id } = await user.upload(name, text);
  await user.patch(`/api/artifacts/${id}`, { pinned: true });
  return (await selectArtifacts(server.services.db, user.id)).find((artifact) => artifact.id === id);
}

let makings = 0;
const render = (artifact, name, more) =>
  ensureRendition(server.services, artifact, {
    name,
    async make({ outputPath }) {
      await sleep(20).then(() => writeFile(outputPath, name));
      return ++makings;
    },
    ...more,
  });
const exists = (artifact, name) => requireRendition(server.services, artifact, name).then(Boolean, () => false);

test("an owner's equal files share one making, which stays until the last of them goes", async () => {
  const [ada, bob] = [await server.admin.addUser(), await server.admin.addUser()];
  const before = await filesOnDisk(server.env);
  const copies = await Promise.all([1, 2, 3, 4].map((copy) => upload(ada, `${copy}.png`, "same")));
  const made = await Promise.all(copies.map((copy) => render(copy, "shared-1")));
  expect(new Set(made.map(({ summary }) => summary)).size).toBe(1);
  expect(await filesOnDisk(server.env)).toHaveLength(before.length + 2);

  for (const { id } of copies.slice(1)) await ada.delete(`/api/artifacts/${id}?permanent=true`);
  expect((await render(copies[0], "shared-1")).blob.id).toBe(made[0].blob.id);
  expect((await render(copies[0], "shared-1", { options: "cp1252" })).blob.id).not.toBe(made[0].blob.id);
  const others = await upload(bob, "1.png", "same");
  expect((await render(others, "shared-1")).blob.id).not.toBe(made[0].blob.id);

  await ada.delete(`/api/artifacts/${copies[0].id}?permanent=true`);
  await bob.delete(`/api/artifacts/${others.id}?permanent=true`);
  expect(await filesOnDisk(server.env)).toEqual(before);
});

test("opening ten copies of a table stores one index", async () => {
  const ada = await server.admin.addUser();
  const open = async (copy) => {
    const { id } = await ada.upload(`copy ${copy}.csv`, "x,y\n1,2\n");
    return (await ada.tool("inspect_artifact", { artifactId: id })).sheets[0].name;
  };
  await open(0);
  const before = await filesOnDisk(server.env);
  for (let copy = 1; copy < 10; copy++) expect(await open(copy)).toBe(`copy ${copy}`);
  expect(await filesOnDisk(server.env)).toEqual(before);
});

test("the sweep removes what a later version replaced, and what has not been used for a month", async () => {
  const file = await upload(await server.admin.addUser(), "a.png", "swept");
  const names = ["index-9", "index-10", "unused-1", "approved-1"];
  for (const name of names) await render(file, name, { isPermanent: name === "approved-1" });
  const present = () => Promise.all(names.map((name) => exists(file, name)));
  await sweep();
  expect(await present()).toEqual([false, true, true, true]);

  server.advanceClock({ days: 20 });
  await render(file, "index-10");
  server.advanceClock({ days: 20 });
  await sweep();
  expect(await present()).toEqual([false, true, false, true]);
});

test("the sweep removes a dead process's scratch files, and leaves those in use", async () => {
  await withScratchFile(server.services, async (filePath) => {
    const own = path.dirname(filePath);
    const [machine, pid, start] = path.basename(own).split("_");
    const elsewhere = `other_1_${start}_a`;
    for (const name of [`${machine}_${2 ** 22 + 1}_${start}_a`, `${machine}_${pid}_1_a`, "work-old", elsewhere]) {
      await mkdir(path.join(own, "..", name));
      await writeFile(path.join(own, "..", name, "output"), "contents");
    }
    expect(await sweep()).toMatchObject({ scratchFolders: 3 });
    expect(await readdir(path.dirname(own))).toEqual([path.basename(own), elsewhere]);
  });
});
