import { mkdtemp, readdir, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { afterAll, beforeAll, expect, test } from "vitest";
import { startFakeDeepLynx } from "../../test/support/fake-deeplynx";
import { createFileCache } from "./file-cache";
import { createUriResolver } from "./uri-resolver";

let deepLynx;
let directory;
beforeAll(async () => {
  deepLynx = await startFakeDeepLynx({ 3: "a mesh", 4: "x".repeat(101) });
  directory = await mkdtemp(path.join(tmpdir(), "vitrine-resolver-"));
});
afterAll(() => Promise.all([deepLynx.close(), rm(directory, { recursive: true })]));

function resolve(uri, settings = {}) {
  const cache = createFileCache({ directory, maxBytes: 1000 });
  const buckets = { container: "ours", bucket: "ours", env: {} };
  return createUriResolver({ cache, maxBytes: 100, buckets, deepLynx: deepLynx.settings, ...settings }).localPath(
    uri,
    uri,
  );
}
const item = (id) => `deeplynx://organizations/1/projects/2/items/${id}`;

test.each([
  ["a logical path", "deeplynx://site/data/mesh.e", {}, /Logical paths are not supported/],
  ["a missing item", item(9), {}, /answered 404/],
  ["a server failure, without its text", item(500), {}, /^DeepLynx answered 500. Try again later.$/],
  ["a file past the limit", item(4), {}, /larger than the limit/],
  ["DeepLynx without settings", item(3), { deepLynx: undefined }, /Set DeepLynx__BaseUrl/],
  ["our own bucket", "s3://ours/key", {}, /own bucket/],
  ["an unknown scheme", "ftp://example.test/a", {}, /Only http/],
])("%s is refused, and leaves nothing in the cache", async (_name, uri, settings, message) => {
  await expect(resolve(uri, settings)).rejects.toThrow(message);
  expect(await readdir(directory)).toEqual([]);
});

test("a wrong DeepLynx secret is named as the cause", async () => {
  await expect(resolve(item(3), { deepLynx: { ...deepLynx.settings, apiSecret: "wrong" } })).rejects.toThrow(
    "refused the key",
  );
});

test("a DeepLynx item is downloaded with a token", async () => {
  expect(await readFile(await resolve(item(3)), "utf8")).toBe("a mesh");
});
