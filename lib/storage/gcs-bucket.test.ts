import { generateKeyPairSync } from "node:crypto";
import { text } from "node:stream/consumers";
import { afterAll, beforeAll, expect, test, vi } from "vitest";
import {
  expectOutage,
  signedUrlConformance,
  storageConformance,
  storageFrom,
} from "../../test/support/storage/conformance.ts";
import { startFakeGcs } from "../../test/support/storage/fake-gcs.ts";
import { openBucketUri } from "./open-bucket-uri.ts";

let gcs;
let storage;

beforeAll(async () => {
  gcs = await startFakeGcs(["vitrine-artifacts", "results"]);
  vi.stubEnv("GOOGLE_APPLICATION_CREDENTIALS", gcs.env.GOOGLE_APPLICATION_CREDENTIALS);
  storage = await storageFrom(gcs.env);
});
afterAll(() => gcs.stop());

storageConformance(() => storage);
signedUrlConformance(() => storage);

test("without credentials GCS is refused by name, before the SDK can look for any", async () => {
  await expect(storageFrom({ Artifacts__StorageProvider: "Gcs" })).rejects.toThrow("GOOGLE_APPLICATION_CREDENTIALS");
});

test("a wrong bucket or key fails the check with the cause", async () => {
  await expect((await storageFrom(gcs.env, "misspelt")).check()).rejects.toThrow(/"misspelt".*does not exist/);
  const keyFile = await gcs.writeKeyFile(generateKeyPairSync("rsa", { modulusLength: 2048 }).privateKey);
  const stranger = await storageFrom({ ...gcs.env, GOOGLE_APPLICATION_CREDENTIALS: keyFile });
  await expect(stranger.check()).rejects.toThrow("Invalid Credentials");
});

test("a long upload reads only a few parts ahead of the server, and survives a refused part", async () => {
  const MiB = 1024 * 1024;
  gcs.sessions.clear();
  gcs.state.failNextChunks = 1;
  let mostAhead = 0;
  async function* body() {
    for (let count = 0; count < 48; count++) {
      const [session] = gcs.sessions.values();
      mostAhead = Math.max(mostAhead, count * MiB - (session?.bytes.length ?? 0));
      yield Buffer.alloc(MiB, count);
    }
  }
  await storage.put("long", body());
  expect(mostAhead).toBeLessThanOrEqual(24 * MiB);
  const { bytes } = gcs.buckets.get("vitrine-artifacts").get("long");
  expect([bytes.length, bytes[0], bytes[9 * MiB], bytes.at(-1)]).toEqual([48 * MiB, 0, 9, 47]);
});

test("an outage is storage_unavailable", async () => {
  gcs.state.down = true;
  await expectOutage(storage).finally(() => {
    gcs.state.down = false;
  });
});

test("a gs:// URI reads another bucket", async () => {
  gcs.buckets.get("results").set("Run 1/a.csv", { bytes: Buffer.from("a,b"), contentType: "text/csv" });
  const object = await openBucketUri("gs://results/Run%201/a.csv", { bucket: "b", container: "c", env: gcs.env });
  expect({ ...object, body: await text(object.body) }).toEqual({ body: "a,b", sizeBytes: 3, contentType: "text/csv" });
});
