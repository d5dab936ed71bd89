import * as fc from "fast-check";
import { afterEach, expect, test, vi } from "vitest";
import { chunksOf } from "../../test/support/storage/conformance.ts";
import { createCloudStorage } from "./cloud-storage.ts";
import { inParts } from "./in-parts.ts";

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

test("a provider that never answers is storage_unavailable", async () => {
  vi.useFakeTimers();
  const storage = createCloudStorage("S3", { get: () => new Promise(() => {}) });
  const opened = expect(storage.open("a")).rejects.toMatchObject({ code: "storage_unavailable" });
  await vi.runAllTimersAsync();
  await opened;
});

test("a provider with no room is storage_full", async () => {
  const storage = createCloudStorage("S3", { putWhole: () => Promise.reject({ $metadata: { httpStatusCode: 507 } }) });
  await expect(storage.put("a", chunksOf(Buffer.from("x")))).rejects.toMatchObject({ code: "storage_full" });
});
