import { PassThrough } from "node:stream";
import { text } from "node:stream/consumers";
import { setImmediate } from "node:timers/promises";
import * as fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { chunksOf } from "../../test/support/storage/conformance.ts";
import { createCloudStorage } from "./cloud-storage.ts";
import { inParts } from "./in-parts.ts";

const MIB = 2 ** 20;

afterEach(() => vi.useRealTimers());

test("regrouping keeps every byte, and only the last part is short", () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.uint8Array({ maxLength: 30 })),
      fc.integer({ min: 1, max: 20 }),
      async (chunks, size) => {
        const parts = await Array.fromAsync(inParts(chunks, size));
        expect(Buffer.concat(parts)).toEqual(Buffer.concat(chunks));
        expect(parts.map((part) => part.length).slice(0, -1)).toEqual(parts.slice(1).map(() => size));
        expect(parts.at(-1)?.length).not.toBe(0);
      },
    ),
    { seed: 1 },
  ));

test("parts grow so that the largest allowed file needs at most 10,000", async () => {
  const sizes = [];
  const upload = { putPart: async (_, bytes) => sizes.push(bytes.length / MIB), complete: async () => {} };
  await createCloudStorage("S3", { startParts: async () => upload }, 100_000 * MIB).put("a", [Buffer.alloc(21 * MIB)]);
  expect(sizes).toEqual([10, 10, 1]);
});

test("ten uploads to a slow provider hold one part each, and share two more", async () => {
  let heldMib = 0;
  let mostMib = 0;
  async function* body() {
    for (let count = 0; count < 20; count++) {
      mostMib = Math.max(mostMib, ++heldMib);
      yield Buffer.alloc(MIB);
    }
  }
  const putPart = (_, bytes) => setImmediate().then(() => (heldMib -= bytes.length / MIB));
  const storage = createCloudStorage("S3", { startParts: async () => ({ putPart, complete: async () => {} }) });
  await Promise.all(Array.from({ length: 10 }, () => storage.put("a", body())));
  expect(heldMib).toBe(0);
  expect(mostMib).toBeLessThanOrEqual(12 * 5);
});

test("a provider that never answers is storage_unavailable", async () => {
  vi.useFakeTimers();
  const storage = createCloudStorage("S3", { get: () => new Promise(() => {}) });
  const opened = expect(storage.open("a")).rejects.toMatchObject({ code: "storage_unavailable" });
  await vi.runAllTimersAsync();
  await opened;
});

test("a download fails when the provider falls silent, but not when its reader is slow", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  const open = (body) => createCloudStorage("S3", { get: async () => ({ body }) }).open("a");
  const silent = new PassThrough();
  silent.write("half");
  const [cut, whole] = [await open(silent), await open(new PassThrough().end("whole"))];
  const failed = expect(text(cut)).rejects.toMatchObject({ code: "storage_unavailable" });
  await setImmediate();
  await vi.advanceTimersByTimeAsync(3_600_000);
  await failed;
  expect(silent.destroyed).toBe(true);
  expect(await text(whole)).toBe("whole");
});

test("a provider with no room is storage_full", async () => {
  const storage = createCloudStorage("S3", { putWhole: () => Promise.reject({ $metadata: { httpStatusCode: 507 } }) });
  await expect(storage.put("a", chunksOf(Buffer.from("x")))).rejects.toMatchObject({ code: "storage_full" });
});
