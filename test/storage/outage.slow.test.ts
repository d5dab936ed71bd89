import { randomBytes } from "node:crypto";
import { afterAll, beforeAll, describe, expect, it } from "vitest";
import { verifyStorage } from "@/lib/artifacts/blobs/verify-storage";
import { startCuttableProxy } from "@/test/support/storage/cuttable-proxy";
import { startSeaweed, withoutSeaweed } from "@/test/support/storage/seaweed";
import { MIB, sha256 } from "@/test/support/storage/stored";
import { tusRequests } from "@/test/support/storage/tus";
import { startTestServer } from "@/test/support/test-server";

describe.skipIf(withoutSeaweed)("while the provider is down", () => {
  let seaweed;
  let network;
  let server;
  beforeAll(async () => {
    seaweed = await startSeaweed();
    network = await startCuttableProxy(seaweed.env.AWS_ENDPOINT_URL);
    server = await startTestServer({ ...seaweed.env, AWS_ENDPOINT_URL: network.origin, LOG_LEVEL: "silent" });
  });
  afterAll(async () => {
    for (const part of [server, network, seaweed]) await part?.stop();
  });

  it("transfers get 503, the rest goes on, and nothing is lost", async () => {
    const { admin, services } = server;
    const tus = tusRequests(admin);
    const [kept, deleted] = [await admin.upload("a.png", randomBytes(100)), await admin.upload("b.png", "bytes")];
    const bytes = randomBytes(MIB);
    const upload = await tus.start(bytes.length);
    await tus.send(upload, 0, bytes.subarray(0, 1000));

    network.cut();
    for (const response of await Promise.all([
      fetch(kept.publicUrl),
      admin.request("/api/artifacts?fileName=c.png", { method: "POST", body: randomBytes(20 * MIB) }),
      tus.send(upload, 1000, bytes.subarray(1000)),
    ])) {
      expect([response.status, response.headers.get("retry-after")]).toEqual([503, "5"]);
      expect((await response.json()).error.code).toBe("storage_unavailable");
    }
    await admin.delete(`/api/artifacts/${deleted.id}?permanent=true`);
    expect((await admin.get("/api/artifacts")).artifacts).toMatchObject([{ id: kept.id }]);
    await expect(admin.post("/api/admin/purge")).rejects.toMatchObject({ status: 503 });
    await expect(verifyStorage(services)).rejects.toMatchObject({ code: "storage_unavailable" });

    network.mend();
    expect(sha256(await admin.download(kept.id))).toBe(kept.sha256);
    expect(await tus.offset(upload)).toBe(1000);
    const last = await tus.send(upload, 1000, bytes.subarray(1000));
    expect(sha256(await admin.download(last.headers.get("artifact-id")))).toBe(sha256(bytes));
    expect(await admin.post("/api/admin/purge")).toMatchObject({ leftoverBlobs: 3, quarantined: 0 });
    expect(await verifyStorage(services)).toMatchObject({ checked: { blobs: 2 }, findings: [] });
  });
});
