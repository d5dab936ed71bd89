import { text } from "node:stream/consumers";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import { chunksOf, expectOutage, storageConformance, storageFrom } from "../../test/support/storage/conformance.ts";
import { startFakeVercelBlob } from "../../test/support/storage/fake-vercel-blob.ts";

let store;
let storage;

beforeAll(async () => {
  store = await startFakeVercelBlob();
  for (const [name, value] of Object.entries(store.env)) vi.stubEnv(name, value);
  storage = await storageFrom(store.env);
});
afterAll(() => store.stop());

storageConformance(() => storage);

test("a missing or wrong token fails with the cause", async () => {
  await expect(storageFrom({ ...store.env, BLOB_READ_WRITE_TOKEN: "" })).rejects.toThrow("BLOB_READ_WRITE_TOKEN");
  const stranger = await storageFrom({ ...store.env, BLOB_READ_WRITE_TOKEN: "vercel_blob_rw_madeupstore_wrong" });
  await expect(stranger.check()).rejects.toThrow("Access denied");
});

test("a range is right even when the store ignores it", async () => {
  await storage.put("long", chunksOf(Buffer.from("0123456789".repeat(50_000))));
  store.state.ignoresRanges = true;
  expect(await text(await storage.open("long", { start: 200_003, end: 400_002 }))).toBe("3456789012".repeat(20_000));
  store.state.ignoresRanges = false;
});

test("URLs are presigned only when asked for, and then always as a download of one object", async () => {
  expect(storage.signUrl).toBeUndefined();
  const presigning = await storageFrom({ ...store.env, Artifacts__VercelPresignedUrls: "true" });
  await presigning.put("page", chunksOf(Buffer.from("<h1>")));
  const options = { expiresAt: new Date(Date.now() + 600_000), contentType: "text/html", contentDisposition: "inline" };
  const { host, pathname, search } = new URL(await presigning.signUrl("page", options));
  expect(host).toBe("madeupstore.private.blob.vercel-storage.com");
  const response = await fetch(store.origin + pathname + search);
  expect(await response.text()).toBe("<h1>");
  expect(response.headers.get("content-type")).toBe("application/octet-stream");
  expect(response.headers.get("content-disposition")).toBe("attachment");
  expect((await fetch(`${store.origin}/long${search}`)).status).toBe(403);
});

test("an outage is storage_unavailable", async () => {
  store.state.down = true;
  await expectOutage(storage).finally(() => {
    store.state.down = false;
  });
});
