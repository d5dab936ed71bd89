import { text } from "node:stream/consumers";
import { BlobServiceClient } from "@azure/storage-blob";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { startAzurite } from "../../test/support/storage/azurite.ts";
import {
  expectOutage,
  signedUrlConformance,
  storageConformance,
  storageFrom,
} from "../../test/support/storage/conformance.ts";
import { freePorts } from "../../test/support/storage/emulator.ts";
import { createAzureBucket } from "./azure-bucket.ts";
import { createCloudStorage } from "./cloud-storage.ts";
import { openBucketUri } from "./open-bucket-uri.ts";

let azurite;
let storage;

beforeAll(async () => {
  azurite = await startAzurite({ entra: true });
  storage = await storageFrom(azurite.env);
});
afterAll(() => azurite?.stop());

const withConnection = (from, to) =>
  storageFrom({
    ...azurite.env,
    AZURE_STORAGE_CONNECTION_STRING: azurite.env.AZURE_STORAGE_CONNECTION_STRING.replace(from, to),
  });

describe("with an account key", () => {
  storageConformance(() => storage);
  signedUrlConformance(() => storage);
});

describe("with an Entra identity", () => {
  let service;
  let entra;

  beforeAll(() => {
    const now = Math.floor(Date.now() / 1000);
    const tid = "00000000-0000-0000-0000-000000000001";
    const claims = { aud: "https://storage.azure.com", iss: `https://sts.windows.net/${tid}/`, tid, oid: tid };
    const token = [{ alg: "HS256" }, { ...claims, iat: now - 60, nbf: now - 60, exp: now + 3600 }, "made up"]
      .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
      .join(".");
    service = new BlobServiceClient(azurite.url, {
      getToken: async () => ({ token, expiresOnTimestamp: (now + 3600) * 1000 }),
    });
    vi.spyOn(service, "getUserDelegationKey");
    entra = createCloudStorage("Azure", createAzureBucket("vitrine-artifacts", service));
  });

  test("the check passes", () => entra.check());
  signedUrlConformance(() => entra);

  test("one delegation key signs many links", async () => {
    const options = {
      expiresAt: new Date(Date.now() + 3_600_000),
      contentType: "a/b",
      contentDisposition: "attachment",
    };
    await entra.signUrl("a", options);
    service.getUserDelegationKey.mockClear();
    await Promise.all([entra.signUrl("b", options), entra.signUrl("c", options)]);
    expect(service.getUserDelegationKey).not.toHaveBeenCalled();
  });
});

test("without credentials Azure is refused by name, before the SDK can look for any", async () => {
  const env = { Artifacts__StorageProvider: "Azure" };
  await expect(storageFrom(env)).rejects.toThrow("AZURE_STORAGE_CONNECTION_STRING");
  await expect(storageFrom({ ...env, AZURE_STORAGE_ACCOUNT_URL: azurite.url })).rejects.toThrow("AZURE_CLIENT_ID");
});

test("a wrong container or key fails the check with the cause", async () => {
  await expect((await storageFrom(azurite.env, "misspelt")).check()).rejects.toThrow(/"misspelt".*ContainerNotFound/);
  await expect((await withConnection("AccountKey=E", "AccountKey=F")).check()).rejects.toThrow(/Auth.*header/);
});

test("an outage is storage_unavailable", async () => {
  const [port] = await freePorts(1);
  await expectOutage(await withConnection(/:\d+\//, `:${port}/`));
});

test("an az:// URI reads another container", async () => {
  const { containerClient } = await azurite.service.createContainer("results");
  await containerClient.uploadBlockBlob("Run 1/a.csv", "a,b", 3);
  const object = await openBucketUri("az://results/Run%201/a.csv", { bucket: "b", container: "c", env: azurite.env });
  expect([await text(object.body), object.sizeBytes]).toEqual(["a,b", 3]);
});
