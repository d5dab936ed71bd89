import { createHash, randomBytes } from "node:crypto";
import { readdir } from "node:fs/promises";
import { request as httpRequest } from "node:http";
import path from "node:path";
import { describe, expect, it, vi } from "vitest";
import { useTestServer } from "@/test/support/test-server";

const MAX_BYTES = 2 ** 20;
const server = useTestServer({ Artifacts__MaxSizeBytes: String(MAX_BYTES) });

async function storedFiles() {
  const entries = await readdir(path.join(server.env.VITRINE_DATA_DIR, "files"), {
    recursive: true,
    withFileTypes: true,
  });
  return entries.filter((entry) => entry.isFile()).length;
}

function formOf(...files) {
  const body = new FormData();
  body.append("note", "ignored");
  for (const file of files) body.append("file", file);
  return { method: "POST", body };
}

describe("uploading", () => {
  it("measures and hashes a raw body, and gives it back", async () => {
    const bytes = randomBytes(300_000);
    const response = await server.admin.request("/api/artifacts?fileName=data.bin&conversationId=", {
      method: "POST",
      body: bytes,
    });
    const artifact = await response.json();
    expect(response.status).toBe(201);
    expect(artifact).toMatchObject({
      sizeBytes: 300_000,
      sha256: createHash("sha256").update(bytes).digest("hex"),
      origin: "uploaded",
      version: 1,
      pinned: false,
    });
    expect(Date.parse(artifact.expiresAt) - Date.parse(artifact.createdAt)).toBe(30 * 86_400_000);
    expect((await server.admin.download(artifact.id)).equals(bytes)).toBe(true);
  });

  it.each(["報告 100%.txt", 'say "hi".txt', "50%25.txt"])("keeps the name %s of a form's file", async (name) => {
    const response = await server.admin.request(
      "/api/artifacts",
      formOf(new File(["héllo"], name, { type: "text/plain" })),
    );
    const artifact = await response.json();
    expect(artifact).toMatchObject({ fileName: name, contentType: "text/plain", sizeBytes: 6 });
    expect((await server.admin.download(artifact.id)).toString()).toBe("héllo");
  });

  it("takes an empty file, raw or in a form", async () => {
    const inForm = await (await server.admin.request("/api/artifacts", formOf(new File([], "empty.txt")))).json();
    for (const { id, sizeBytes } of [inForm, await server.admin.upload("empty.txt", "")]) {
      expect(sizeBytes).toBe(0);
      expect(await server.admin.download(id)).toHaveLength(0);
    }
  });

  it("treats a name as a label, not a path", async () => {
    expect((await server.admin.upload("../../etc/passwd", "x")).fileName).toBe("passwd");
  });

  it.each([
    ["declared", () => ({ method: "POST", body: Buffer.alloc(8 * MAX_BYTES) }), 413],
    ["counted", () => ({ method: "POST", body: ReadableStream.from(Array(8).fill(Buffer.alloc(MAX_BYTES))) }), 413],
    ["in a form", () => formOf(new File([Buffer.alloc(8 * MAX_BYTES)], "big.bin")), 413],
    ["a form without a file", () => formOf(), 400],
    ["a form with two files", () => formOf(new File(["1"], "a"), new File(["2"], "b")), 400],
    [
      "a form without a boundary",
      () => ({ method: "POST", body: "x", headers: { "content-type": "multipart/form-data" } }),
      400,
    ],
    [
      "a form without its end",
      () => ({
        method: "POST",
        body: '--b\r\nContent-Disposition: form-data; name="file"; filename="a"\r\n\r\nhalf',
        headers: { "content-type": "multipart/form-data; boundary=b" },
      }),
      400,
    ],
  ])("refuses a body that is too large or malformed, and keeps nothing: %s", async (_, init, status) => {
    const before = await storedFiles();
    const response = await server.admin.request("/api/artifacts?fileName=refused.bin", init());
    expect(response.status).toBe(status);
    expect((await response.json()).error.message).toMatch(status === 413 ? /limit of 1 MB/ : /multipart/);
    expect(await storedFiles()).toBe(before);
  });

  it("keeps nothing of an upload that is cut off", async () => {
    const before = await storedFiles();
    const headers = { authorization: `Bearer ${server.admin.key}`, "content-length": 900_000 };
    const upload = httpRequest(`${server.url}/api/artifacts?fileName=cut.bin`, { method: "POST", headers }).on(
      "error",
      () => {},
    );
    upload.write(randomBytes(400_000));
    await vi.waitFor(async () => expect(await storedFiles()).toBe(before + 1), 10_000);
    upload.destroy();
    await vi.waitFor(async () => expect(await storedFiles()).toBe(before), 10_000);
    expect((await server.admin.get("/api/artifacts?q=cut.bin")).artifacts).toEqual([]);
  });
});

describe("managing", () => {
  it("pages through a list, newest first", async () => {
    const user = await server.admin.addUser();
    for (const name of ["a.txt", "b.txt", "c.txt"]) await user.upload(name, name);
    const first = await user.get("/api/artifacts?limit=2");
    const second = await user.get(`/api/artifacts?limit=2&cursor=${first.nextCursor}`);
    expect([...first.artifacts, ...second.artifacts].map((artifact) => artifact.fileName)).toEqual([
      "c.txt",
      "b.txt",
      "a.txt",
    ]);
    expect(second.nextCursor).toBeNull();
  });

  it("pins, unpins into a new period, and refuses a pin with an expiry", async () => {
    const route = `/api/artifacts/${(await server.admin.upload("keep.txt", "keep")).id}`;
    expect(await server.admin.patch(route, { pinned: true })).toMatchObject({ pinned: true, expiresAt: null });
    const both = server.admin.patch(route, { pinned: true, expiresAt: "2099-01-01T00:00:00Z" });
    await expect(both).rejects.toMatchObject({ status: 400 });
    expect(Date.parse((await server.admin.patch(route, { pinned: false })).expiresAt)).toBeGreaterThan(Date.now());
  });

  it("ends a deleted file's links at once, and restores it from the bin", async () => {
    const { id, publicUrl } = await server.admin.upload("gone.txt", "gone");
    await server.admin.delete(`/api/artifacts/${id}`);
    expect((await fetch(publicUrl)).status).toBe(404);
    await server.admin.post(`/api/artifacts/${id}/restore`);
    expect((await server.admin.download(id)).toString()).toBe("gone");
  });

  it.each([
    ["{not json", /not JSON/],
    [JSON.stringify({ tags: "one" }), /tags/],
    [JSON.stringify({ description: "a\0b" }), /NUL/],
    ["[".repeat(300) + "]".repeat(300), /nested/],
  ])("names what is wrong with the body %#", async (body, message) => {
    const { id } = await server.admin.upload("a.txt", "a");
    const response = await server.admin.request(`/api/artifacts/${id}`, { method: "PATCH", body });
    expect(response.status).toBe(400);
    expect((await response.json()).error.message).toMatch(message);
  });
});
