import { createHash, randomBytes, randomUUID } from "node:crypto";
import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import { createStorage } from "../../../lib/storage/create-storage.ts";

const MiB = 1024 * 1024;
const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");
const newKey = () => `suite/${randomUUID()}`;

export async function* chunksOf(bytes, size = 65_521) {
  for (let at = 0; at < bytes.length; at += size) yield bytes.subarray(at, at + size);
}

/** What every driver promises. `current` gives the driver, once the caller's `beforeAll` has made it. */
export function storageConformance(current) {
  const put = (key, bytes) => current().put(key, chunksOf(Buffer.from(bytes)));
  const read = async (key, range) => buffer(await current().open(key, range));
  const keysUnder = async (prefix) => (await Array.fromAsync(current().list(prefix))).map(({ key }) => key).sort();

  test("the check passes", () => current().check());

  test.each([0, 1, 80_000, 5 * MiB, 16 * MiB + 3])("%i bytes come back as they went in", async (size) => {
    const [key, bytes] = [newKey(), randomBytes(size)];
    await put(key, bytes);
    expect(sha256(await read(key))).toBe(sha256(bytes));
    const object = await current().stat(key);
    expect(object).toMatchObject({ key, sizeBytes: size });
    expect(Math.abs(object.modifiedAt.getTime() - Date.now())).toBeLessThan(600_000);
    await current().delete(key);
  });

  test("a range includes both its ends", async () => {
    const key = newKey();
    await put(key, "0123456789");
    for (const [start, end, text] of [
      [0, 0, "0"],
      [2, 5, "2345"],
      [9, 9, "9"],
      [0, 9, "0123456789"],
    ]) {
      expect(String(await read(key, { start, end }))).toBe(text);
    }
  });

  test("a second put replaces the first", async () => {
    const key = newKey();
    await put(key, "the first and longer one");
    await put(key, "second");
    expect(String(await read(key))).toBe("second");
  });

  test("parallel puts to one key leave one of them whole", async () => {
    const key = newKey();
    const bodies = [randomBytes(300_000), randomBytes(200_000)];
    await Promise.all(bodies.map((bytes) => put(key, bytes)));
    expect(bodies.map(sha256)).toContain(sha256(await read(key)));
  });

  test("a missing key is not_found to open and null to stat, and deleting it succeeds", async () => {
    await expect(current().open(newKey())).rejects.toMatchObject({ code: "not_found" });
    await expect(current().open(newKey(), { start: 0, end: 1 })).rejects.toMatchObject({ code: "not_found" });
    expect(await current().stat(newKey())).toBeNull();
    await current().delete(newKey());
  });

  test("delete removes that key and no other", async () => {
    const key = newKey();
    await put(key, "goes");
    await put(`${key}-2`, "stays");
    await current().delete(key);
    expect(await current().stat(key)).toBeNull();
    expect(String(await read(`${key}-2`))).toBe("stays");
  });

  test.each([10, 9 * MiB])("a body that fails after %i bytes gives its own error and changes nothing", async (size) => {
    const prefix = `${newKey()}/`;
    const failure = new Error("the client left");
    async function* cutOff() {
      yield* chunksOf(randomBytes(size));
      throw failure;
    }
    await put(`${prefix}old`, "before");
    await expect(current().put(`${prefix}new`, cutOff())).rejects.toBe(failure);
    await expect(current().put(`${prefix}old`, cutOff())).rejects.toBe(failure);
    expect(await keysUnder(prefix)).toEqual([`${prefix}old`]);
    expect(String(await read(`${prefix}old`))).toBe("before");
  });

  test("an object is invisible until its put has finished", async () => {
    const prefix = `${newKey()}/`;
    let seen;
    async function* body() {
      yield* chunksOf(randomBytes(9 * MiB));
      seen = [await current().stat(`${prefix}a`), await keysUnder(prefix)];
      yield Buffer.from("end");
    }
    await current().put(`${prefix}a`, body());
    expect(seen).toEqual([null, []]);
  });

  test("list gives every object under a prefix, at any depth, with its size", async () => {
    const base = newKey();
    const keys = ["a", "b/c", "b/d/e", "f", "g"].map((name) => `${base}/${name}`);
    for (const key of [...keys, `${base}-other/a`]) await put(key, "abc");
    expect(await keysUnder(`${base}/`)).toEqual(keys);
    expect(await Array.fromAsync(current().list(`${base}/b/d/`))).toEqual([
      { key: `${base}/b/d/e`, sizeBytes: 3, modifiedAt: expect.any(Date) },
    ]);
    expect(await keysUnder(`${base}/nothing/`)).toEqual([]);
  });

  test("a reader may leave early", async () => {
    const key = newKey();
    await put(key, randomBytes(3 * MiB));
    (await current().open(key)).destroy();
    for await (const _ of await current().open(key)) break;
    expect(await read(key)).toHaveLength(3 * MiB);
  });

  test.each(["../x", "/x", "a//b", "a/../b", "A", "a.b", ""])("%j is refused as a key", async (key) => {
    await expect(put(key, "x")).rejects.toThrow("Not a storage key");
    await expect(current().open(key)).rejects.toThrow("Not a storage key");
    await expect(current().delete(key)).rejects.toThrow("Not a storage key");
  });
}

/** What every driver that signs URLs promises. */
export function signedUrlConformance(current) {
  const contentDisposition = `attachment; filename="?? 100%.html"; filename*=UTF-8''%E5%A0%B1%E5%91%8A%20100%25.html`;
  async function signed(lifeMs = 600_000) {
    const key = newKey();
    await current().put(key, chunksOf(Buffer.from("<h1>0123456789")));
    const expiresAt = new Date(Date.now() + lifeMs);
    return { key, url: await current().signUrl(key, { expiresAt, contentType: "text/html", contentDisposition }) };
  }

  test("a signed URL serves the bytes with our type and disposition, and serves a range", async () => {
    const { url } = await signed();
    const response = await fetch(url);
    expect(await response.text()).toBe("<h1>0123456789");
    expect(response.headers.get("content-type")).toBe("text/html");
    expect(response.headers.get("content-disposition")).toBe(contentDisposition);
    expect(await (await fetch(url, { headers: { range: "bytes=4-6" } })).text()).toBe("012");
  });

  test("a signed URL opens no other object, cannot be made inline, and is needed", async () => {
    const [{ key, url }, other] = [await signed(), await signed()];
    for (const changed of [url.replace(key, other.key), url.replace("attachment", "inline"), url.split("?")[0]]) {
      expect((await fetch(changed)).status).toBe(403);
    }
  });

  test("a signed URL runs out", async () => {
    const { url } = await signed(1500);
    await expect.poll(async () => (await fetch(url)).status, { timeout: 60_000, interval: 500 }).toBeGreaterThan(399);
  });
}

/** A driver as the server makes it from `env`. */
export const storageFrom = (env, name = "vitrine-artifacts") =>
  createStorage(env.Artifacts__StorageProvider, { dataDir: "", container: name, bucket: name, env });

/** While the provider is away, every call is `storage_unavailable`: never "missing", and never a silent success. */
export async function expectOutage(storage) {
  const calls = [
    storage.put("a/b", chunksOf(Buffer.from("x"))),
    storage.put("a/b", chunksOf(Buffer.alloc(9 * MiB))),
    storage.open("a/b"),
    storage.stat("a/b"),
    storage.delete("a/b"),
    Array.fromAsync(storage.list("a/")),
  ];
  const codes = (await Promise.allSettled(calls)).map(({ reason }) => reason?.code);
  expect(codes).toEqual(calls.map(() => "storage_unavailable"));
}
