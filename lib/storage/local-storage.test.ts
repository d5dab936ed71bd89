import { mkdtemp, readdir, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { chunksOf, storageConformance } from "../../test/support/storage/conformance.ts";
import { createLocalStorage } from "./local-storage.ts";

let directory;
let storage;

beforeAll(async () => {
  directory = await mkdtemp(path.join(tmpdir(), "vitrine-local-"));
  storage = createLocalStorage({ directory: path.join(directory, "files") });
});
afterAll(() => rm(directory, { recursive: true }));

storageConformance(() => storage);

test("an object can be read in place", async () => {
  await storage.put("in/place", chunksOf(Buffer.from("here")));
  expect(await readFile(storage.localPath("in/place"), "utf8")).toBe("here");
});

test("delete removes what a put that never ended left", async () => {
  const started = Promise.withResolvers();
  const resumed = Promise.withResolvers();
  async function* stalled() {
    yield Buffer.from("half");
    started.resolve();
    await resumed.promise;
  }
  const put = storage.put("stalled/key", stalled());
  await started.promise;
  await storage.delete("stalled/key");
  expect(await readdir(path.join(directory, "files", ".partial"))).toEqual([]);
  resumed.resolve();
  await expect(put).rejects.toMatchObject({ code: "storage_unavailable" });
  expect(await storage.stat("stalled/key")).toBeNull();
});

test("a folder that cannot be made fails the check with the cause", async () => {
  await writeFile(path.join(directory, "a-file"), "");
  await expect(createLocalStorage({ directory: path.join(directory, "a-file") }).check()).rejects.toThrow("ENOTDIR");
});
