import { randomBytes, randomUUID } from "node:crypto";
import { request as httpRequest } from "node:http";
import { describe, expect, it, vi } from "vitest";
import { signIn } from "@/test/support/api-client";
import { filesOnDisk, MIB, sha256 } from "@/test/support/storage/stored";
import { tusRequests, uploadWithTus } from "@/test/support/storage/tus";
import { startTestServer, useTestServer } from "@/test/support/test-server";

const server = useTestServer({ Artifacts__MaxSizeBytes: String(80 * MIB) });
const withBytes = { "Content-Type": "application/offset+octet-stream" };
const artifactIdOf = (response) => response.headers.get("artifact-id");
const errorOf = async (response) => ({ status: response.status, ...(await response.json()).error });

async function newUser(fields) {
  const user = await server.admin.addUser(fields);
  return { user, tus: tusRequests(user), usedBytes: async () => (await user.get("/api/me")).usedBytes };
}

describe("a resumable upload", () => {
  it("becomes an artifact with its name, type and conversation, and leaves no part behind", async () => {
    const { user } = await newUser();
    const { id: conversationId } = await user.post("/api/conversations");
    const bytes = randomBytes(70 * MIB);
    const before = await filesOnDisk(server.env);
    const metadata = { filename: "結果, run 1.exo", filetype: "application/x-netcdf", conversationId };
    const id = await uploadWithTus(server.url, user.key, bytes, { metadata, chunkSize: 40 * MIB });

    expect(await user.get(`/api/artifacts/${id}/metadata`)).toMatchObject({
      fileName: metadata.filename,
      contentType: metadata.filetype,
      conversationId,
      sha256: sha256(bytes),
      origin: "uploaded",
    });
    expect(sha256(await user.download(id))).toBe(sha256(bytes));
    expect(await filesOnDisk(server.env)).toHaveLength(before.length + 1);
  });

  it.each([
    ["an empty file", 0, {}],
    ["one byte", 1, {}],
    ["bytes sent with the creation", 3000, { uploadDataDuringCreation: true, chunkSize: 2000 }],
    ["a client without PATCH", 3000, { overridePatchMethod: true, chunkSize: 1000 }],
  ])("takes %s", async (_, length, options) => {
    const bytes = randomBytes(length);
    const id = await uploadWithTus(server.url, server.admin.key, bytes, options);
    expect(await server.admin.download(id)).toEqual(bytes);
  });

  it("can be the next version of a file that its sender may change", async () => {
    const first = await server.admin.upload("a.txt", "one");
    const metadata = { filename: "a.txt", replaces: first.id };
    const id = await uploadWithTus(server.url, server.admin.key, Buffer.from("two"), { metadata });
    expect(await server.admin.get(`/api/artifacts/${id}/metadata`)).toMatchObject({ seriesId: first.id, version: 2 });
    expect((await (await newUser()).tus.create(3, metadata)).status).toBe(404);
  });

  it("keeps what arrived before the connection dropped", async () => {
    const { user, tus } = await newUser();
    const bytes = randomBytes(3 * MIB);
    const upload = await tus.start(bytes.length);
    const headers = { ...withBytes, Authorization: `Bearer ${user.key}`, "Tus-Resumable": "1.0.0", "Upload-Offset": 0 };
    const request = httpRequest(server.url + upload, {
      method: "PATCH",
      headers: { ...headers, "Content-Length": bytes.length },
    });
    request.on("error", () => {}).write(bytes.subarray(0, 2 * MIB));
    await vi.waitFor(async () => expect((await filesOnDisk(server.env))[0]).toMatch(/^\.partial/), 5000);
    request.destroy();

    const offset = await vi.waitUntil(() => tus.offset(upload), 5000);
    expect((await user.get("/api/artifacts")).artifacts).toEqual([]);
    const last = await tus.send(upload, offset, bytes.subarray(offset));
    expect(sha256(await user.download(artifactIdOf(last)))).toBe(sha256(bytes));
  });

  it("goes on after a restart", async () => {
    const bytes = randomBytes(MIB);
    const first = await startTestServer();
    const upload = await tusRequests(first.admin).start(bytes.length);
    await tusRequests(first.admin).send(upload, 0, bytes.subarray(0, 1000));
    await first.stop({ keepData: true });

    const second = await startTestServer(first.env);
    const tus = tusRequests(second.admin);
    expect(await tus.offset(upload)).toBe(1000);
    const last = await tus.send(upload, 1000, bytes.subarray(1000));
    expect(sha256(await second.admin.download(artifactIdOf(last)))).toBe(sha256(bytes));
    await second.stop();
  });

  it("makes one artifact when the same bytes are sent twice at once, and names it to a client that missed the reply", async () => {
    const { user, tus } = await newUser();
    const bytes = randomBytes(MIB);
    const upload = await tus.start(bytes.length);
    const replies = await Promise.all([tus.send(upload, 0, bytes), tus.send(upload, 0, bytes)]);
    expect(replies.map((reply) => reply.status).sort()).toEqual([204, 409]);
    const { artifacts } = await user.get("/api/artifacts");
    expect(artifacts).toMatchObject([{ id: artifactIdOf(await tus.head(upload)), sha256: sha256(bytes) }]);
  });

  it("stays on the page's own origin for a browser", async () => {
    const browser = await signIn(server.url, (await server.admin.addUser()).email);
    expect((await tusRequests(browser).create(10)).headers.get("location")).toMatch(/^\/api\/uploads\//);
  });
});

describe("the protocol", () => {
  it("is described to anyone", async () => {
    const { headers } = await server.anonymous.request("/api/uploads", { method: "OPTIONS" });
    expect(Object.fromEntries(headers)).toMatchObject({ "tus-version": "1.0.0", "tus-max-size": String(80 * MIB) });
  });

  it("refuses bad requests, and leaves the upload as it was", async () => {
    const { tus } = await newUser();
    const upload = await tus.start(10);
    await tus.send(upload, 0, "abc");
    const refusals = [
      [tus.create(10, {}), 400, /filename is needed/],
      [tus.create("ten"), 400, /Upload-Length/],
      [tus.create(10, { filename: "a", projectId: "mine" }), 400, /projectId must be a UUID/],
      [tus.create(10, {}, { headers: { "Upload-Metadata": "filename a.txt" } }), 400, /base64/],
      [tus.create(10, { filename: "a", conversationId: randomUUID() }), 404, /conversation/],
      [tus.create(10, undefined, { headers: { "Tus-Resumable": "0.2.2" } }), 412, /Tus-Resumable/],
      [tus.create(80 * MIB + 1), 413, /limit of 80 MB/],
      [tus.send(upload, 0, "abc"), 409, /Upload-Offset/],
      [tus.send(upload, 3, "d", { headers: { "Content-Type": "text/plain" } }), 415, /offset\+octet-stream/],
      [tus.send(upload, 3, "far too much"), 413, /10 bytes/],
      [tus.send(upload, 3, new Blob(["far too much"]).stream()), 413, /10 bytes/],
      [tusRequests(server.admin).send(upload, 3, "d"), 404, /no such upload/],
      [tusRequests(server.admin).cancel(upload), 404, /no such upload/],
    ];
    for (const [reply, status, message] of refusals) {
      expect(await errorOf(await reply)).toMatchObject({ status, message: expect.stringMatching(message) });
    }
    expect(await tus.offset(upload)).toBe(3);
  });
});

describe("the quota", () => {
  it("is set aside at the start, holds in parallel, and is freed by cancelling", async () => {
    const { user, tus, usedBytes } = await newUser({ quotaBytes: 2500 });
    const replies = await Promise.all([1000, 1001, 1002, 1003].map((length) => tus.create(length)));
    expect(replies.map((reply) => reply.status).sort()).toEqual([201, 201, 413, 413]);
    await expect(user.upload("a.bin", randomBytes(600))).rejects.toMatchObject({ code: "quota_exceeded" });
    for (const reply of replies) if (reply.ok) await tus.cancel(reply.headers.get("location"));
    expect(await usedBytes()).toBe(0);
  });

  it("can be filled exactly, and a copy costs nothing", async () => {
    const { user, usedBytes } = await newUser({ quotaBytes: 1000 });
    const bytes = randomBytes(1000);
    await uploadWithTus(server.url, user.key, bytes);
    await uploadWithTus(server.url, user.key, bytes);
    expect(await usedBytes()).toBe(1000);
    await expect(uploadWithTus(server.url, user.key, randomBytes(1000))).rejects.toThrow("quota of 1000 bytes");
    expect(await usedBytes()).toBe(1000);
  });
});

it("the sweep clears an upload a day after its last byte, with its parts and its quota", async () => {
  const { tus, usedBytes } = await newUser({ quotaBytes: 5000 });
  const before = await filesOnDisk(server.env);
  const upload = await tus.start(4000);
  server.advanceClock({ minutes: 20 * 60 });
  await tus.send(upload, 0, randomBytes(1000));
  server.advanceClock({ minutes: 20 * 60 });
  await server.admin.post("/api/admin/purge");
  expect(await tus.offset(upload)).toBe(1000);

  server.advanceClock({ minutes: 5 * 60 });
  expect(await server.admin.post("/api/admin/purge")).toMatchObject({ abandonedUploads: 1 });
  expect((await tus.head(upload)).status).toBe(404);
  expect(await usedBytes()).toBe(0);
  expect(before).toEqual(expect.arrayContaining(await filesOnDisk(server.env)));
});
