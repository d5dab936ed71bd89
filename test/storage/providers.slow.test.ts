import { randomBytes } from "node:crypto";
import { rm } from "node:fs/promises";
import { afterAll, beforeAll, describe, expect, it, onTestFinished, vi } from "vitest";
import { runVitrine } from "@/test/support/spawn-server";
import { startAzurite } from "@/test/support/storage/azurite";
import { startFakeGcs } from "@/test/support/storage/fake-gcs";
import { startFakeVercelBlob } from "@/test/support/storage/fake-vercel-blob";
import { startSeaweed, withoutSeaweed } from "@/test/support/storage/seaweed";
import { MIB, sha256 } from "@/test/support/storage/stored";
import { uploadWithTus } from "@/test/support/storage/tus";
import { testEnvironment } from "@/test/support/test-environment";
import { startTestServer } from "@/test/support/test-server";

const providers = {
  S3: {
    start: startSeaweed,
    skip: withoutSeaweed,
    mistakes: [
      [{ Artifacts__Bucket: "misspelt" }, /"misspelt".*NoSuchBucket/],
      [{ AWS_SECRET_ACCESS_KEY: "another-secret" }, /SignatureDoesNotMatch/],
    ],
  },
  Azure: { start: startAzurite, mistakes: [[{ Artifacts__Container: "misspelt" }, /"misspelt".*does not exist/]] },
  Gcs: { start: startFakeGcs, mistakes: [[{ Artifacts__Bucket: "misspelt" }, /"misspelt".*does not exist/]] },
  VercelBlob: { start: startFakeVercelBlob, mistakes: [[{ BLOB_READ_WRITE_TOKEN: "" }, /BLOB_READ_WRITE_TOKEN/]] },
};

const bytesAt = async (url, headers) => Buffer.from(await (await fetch(url, { headers })).arrayBuffer());

for (const [name, { start, skip, mistakes }] of Object.entries(providers)) {
  describe.skipIf(skip)(`a server on ${name}`, () => {
    let provider;
    let server;
    beforeAll(async () => {
      provider = await start();
      // Some SDKs read the process's own environment.
      for (const [variable, value] of Object.entries(provider.env)) vi.stubEnv(variable, value);
      server = await startTestServer(provider.env);
    });
    afterAll(async () => {
      await server?.stop();
      await provider?.stop();
      vi.unstubAllEnvs();
    });

    it("takes a resumable upload, serves it by both links and by range, and deletes it", async () => {
      const bytes = randomBytes(10 * MIB);
      const id = await uploadWithTus(server.url, server.admin.key, bytes, { chunkSize: 4 * MIB });
      const { url, publicUrl } = await server.admin.get(`/api/artifacts/${id}/metadata`);
      expect(url.startsWith(server.url)).toBe(name === "VercelBlob");
      for (const link of [url, publicUrl]) expect(sha256(await bytesAt(link))).toBe(sha256(bytes));
      expect(await bytesAt(publicUrl, { Range: "bytes=-100" })).toEqual(bytes.subarray(-100));

      const storage = await server.services.storage();
      const stored = () => Array.fromAsync(storage.list(`${server.services.installationId}/`));
      expect(await stored()).toMatchObject([{ sizeBytes: bytes.length }]);
      await server.admin.delete(`/api/artifacts/${id}?permanent=true`);
      expect(await stored()).toEqual([]);
    });

    it("reads each of two equal files' `url` as that file", async () => {
      const files = [await server.admin.upload("a.txt", "same"), await server.admin.upload("b.txt", "same")];
      for (const { id, url } of files) {
        expect(String(await bytesAt(url))).toBe("same");
        const { artifacts } = await server.admin.tool("generate_zip", { fileName: "a.zip", artifactIds: [url] });
        expect((await server.admin.get(`/api/artifacts/${artifacts[0].id}/metadata`)).derivedFrom).toEqual([id]);
      }
    });

    it.each(mistakes)("does not start with %j, and prints the cause in one line", async (mistake, cause) => {
      const env = await testEnvironment({ ...provider.env, ...mistake });
      onTestFinished(() => rm(env.VITRINE_DATA_DIR, { recursive: true }));
      const { code, output } = await runVitrine(["start", "--api-only"], env);
      expect(code).toBe(1);
      expect(output.trim().split("\n")).toEqual([expect.stringMatching(cause)]);
    });
  });
}
