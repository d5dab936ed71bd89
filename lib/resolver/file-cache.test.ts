import { existsSync } from "node:fs";
import { mkdtemp, readdir, readFile, rm, utimes, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterEach, beforeEach, expect, test } from "vitest";
import { createFileCache } from "./file-cache";

let directory;
beforeEach(async () => {
  directory = await mkdtemp(path.join(tmpdir(), "vitrine-cache-"));
});
afterEach(() => rm(directory, { recursive: true }));

const writing = (text) => (file) => writeFile(file, text);

test("callers who ask at once cause one fill, and later ones none", async () => {
  const cache = createFileCache({ directory, maxBytes: 100 });
  let fills = 0;
  const fill = (file) => writeFile(file, `fill ${++fills}`);
  const paths = await Promise.all([cache.get("a.exo", fill), cache.get("a.exo", fill)]);
  paths.push(await createFileCache({ directory, maxBytes: 100 }).get("a.exo", fill));
  expect(new Set(paths).size).toBe(1);
  expect(path.extname(paths[0])).toBe(".exo");
  expect(await readFile(paths[0], "utf8")).toBe("fill 1");
});

test("a fill that fails half way leaves nothing, and the next caller starts again", async () => {
  const cache = createFileCache({ directory, maxBytes: 100 });
  const cutOff = async (file) => {
    await writeFile(file, "ha");
    throw new Error("cut off");
  };
  await expect(cache.get("a", cutOff)).rejects.toThrow("cut off");
  expect(await readdir(directory)).toEqual([]);
  expect(await readFile(await cache.get("a", writing("whole")), "utf8")).toBe("whole");
});

test("past its limit it removes what was used longest ago, and no file of anyone else's", async () => {
  const cache = createFileCache({ directory, maxBytes: 10, graceMs: 0 });
  await writeFile(path.join(directory, "notes.txt"), "the operator's own file");
  const first = await cache.get("first", writing("1234"));
  const second = await cache.get("second", writing("1234"));
  await utimes(first, 1000, 1000);
  await utimes(second, 2000, 2000);
  await cache.get("first", writing("unused"));
  const third = await cache.get("third", writing("1234"));
  expect([first, second, third, path.join(directory, "notes.txt")].map(existsSync)).toEqual([true, false, true, true]);
});

test("a path that was just given out stays readable even past the limit", async () => {
  const cache = createFileCache({ directory, maxBytes: 1, graceMs: 600_000 });
  const first = await cache.get("first", writing("1234"));
  await cache.get("second", writing("1234"));
  expect(existsSync(first)).toBe(true);
});

test("a name is never a path, and a removed entry is gone", async () => {
  const cache = createFileCache({ directory, maxBytes: 100 });
  const file = await cache.get("../../a.b/c", writing("x"));
  expect(path.dirname(file)).toBe(directory);
  await cache.remove("../../a.b/c");
  await cache.remove("never there");
  expect(await readdir(directory)).toEqual([]);
});
