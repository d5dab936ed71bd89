import { text } from "node:stream/consumers";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import {
  expectOutage,
  signedUrlConformance,
  storageConformance,
  storageFrom,
} from "../../test/support/storage/conformance.ts";
import { freePorts } from "../../test/support/storage/emulator.ts";
import { startSeaweed, withoutSeaweed } from "../../test/support/storage/seaweed.ts";
import { openBucketUri } from "./open-bucket-uri.ts";

test("without credentials S3 is refused by name, before the SDK can look for any", async () => {
  await expect(storageFrom({ Artifacts__StorageProvider: "S3" })).rejects.toThrow("AWS_ACCESS_KEY_ID");
});

describe.skipIf(withoutSeaweed)("on SeaweedFS (needs `weed` on PATH)", () => {
  const Bucket = "vitrine-artifacts";
  let seaweed;
  let storage;

  beforeAll(async () => {
    seaweed = await startSeaweed();
    storage = await storageFrom(seaweed.env);
  });
  afterAll(() => seaweed?.stop());

  storageConformance(() => storage);
  signedUrlConformance(() => storage);

  test("a wrong bucket or secret fails the check with the cause", async () => {
    await expect((await storageFrom(seaweed.env, "misspelt")).check()).rejects.toThrow(/"misspelt".*NoSuchBucket/);
    const stranger = await storageFrom({ ...seaweed.env, AWS_SECRET_ACCESS_KEY: "wrong" });
    await expect(stranger.check()).rejects.toThrow("SignatureDoesNotMatch");
  });

  test("no parts stay after a failed put, or after deleting the key of a put that died", async () => {
    await seaweed.s3.createMultipartUpload({ Bucket, Key: "died/here" });
    expect((await seaweed.s3.listMultipartUploads({ Bucket })).Uploads).toHaveLength(1);
    await storage.delete("died/here");
    expect((await seaweed.s3.listMultipartUploads({ Bucket })).Uploads ?? []).toEqual([]);
  });

  test("links name the public endpoint when there is one", async () => {
    const behindProxy = await storageFrom({ ...seaweed.env, Artifacts__S3PublicEndpoint: "https://files.example" });
    const options = { expiresAt: new Date(Date.now() + 60_000), contentType: "a/b", contentDisposition: "attachment" };
    expect(await behindProxy.signUrl("a/b", options)).toMatch(/^https:\/\/files\.example\/vitrine-artifacts\/a\/b\?/);
  });

  test("an outage is storage_unavailable", async () => {
    const [port] = await freePorts(1);
    await expectOutage(await storageFrom({ ...seaweed.env, AWS_ENDPOINT_URL: `http://127.0.0.1:${port}` }));
  });

  test("an s3:// URI reads another bucket", async () => {
    await seaweed.s3.createBucket({ Bucket: "results" });
    await seaweed.s3.putObject({ Bucket: "results", Key: "Run 1/報告.csv", Body: "a,b", ContentType: "text/csv" });
    const settings = { bucket: Bucket, container: Bucket, env: seaweed.env };
    const object = await openBucketUri("s3://results/Run%201/報告.csv", settings);
    expect({ ...object, body: await text(object.body) }).toEqual({
      body: "a,b",
      sizeBytes: 3,
      contentType: "text/csv",
    });
    await expect(openBucketUri("s3://results/none", settings)).rejects.toMatchObject({ code: "not_found" });
  });
});
