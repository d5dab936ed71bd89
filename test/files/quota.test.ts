import { randomBytes } from "node:crypto";
import { and, eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { blobs } from "@/db/schema/blobs";
import { addPerson, namesIn } from "../support/people.ts";
import { useTestServer } from "../support/test-server.ts";

const server = useTestServer();
const withQuota = (quotaBytes) => addPerson(server, { quotaBytes });
const usedBy = async (person) => (await person.get("/api/me")).usedBytes;
const blobsOf = ({ id }) => server.services.db.$count(blobs, and(eq(blobs.ownerId, id), eq(blobs.state, "ready")));
const overQuota = { status: 413, code: "quota_exceeded", message: expect.stringContaining("quota of 1000 bytes") };

test("equal bytes of one owner are stored and counted once, and outlive the deletion of one copy", async () => {
  const [ada, grace] = [await withQuota(1000), await withQuota(null)];
  const bytes = randomBytes(1000);
  const [first, second] = [await ada.upload("a", bytes), await ada.upload("b", bytes)];
  await grace.upload("c", bytes);
  expect([await usedBy(ada), await blobsOf(ada), await blobsOf(grace)]).toEqual([1000, 1, 1]);

  await ada.delete(`/api/artifacts/${first.id}?permanent=true`);
  await server.admin.post("/api/admin/purge");
  expect(await ada.download(second.id)).toEqual(bytes);
  await ada.delete(`/api/artifacts/${second.id}?permanent=true`);
  expect([await usedBy(ada), await blobsOf(ada)]).toEqual([0, 0]);
});

test("equal files that arrive together are stored once", async () => {
  const ada = await withQuota(null);
  const bytes = randomBytes(50_000);
  await Promise.all(Array.from({ length: 8 }, () => ada.upload("a", bytes)));
  expect([await usedBy(ada), await blobsOf(ada)]).toEqual([50_000, 1]);
});

test.each([
  ["with a length", (bytes) => bytes],
  ["without a length", (bytes) => ReadableStream.from([bytes])],
])("of parallel uploads %s, exactly those that fit are taken", async (_, bodyOf) => {
  const ada = await withQuota(1000);
  const uploads = Array.from({ length: 12 }, () => ada.upload("a", bodyOf(randomBytes(300))));
  const refusals = (await Promise.allSettled(uploads)).flatMap(({ reason }) => reason ?? []);
  expect(refusals).toMatchObject(Array(9).fill(overQuota));
  expect([await usedBy(ada), await namesIn(ada)]).toEqual([900, ["a", "a", "a"]]);
});

test("generated files, inline bodies, old versions and the bin all count", async () => {
  const ada = await withQuota(1000);
  const { id: conversationId } = await ada.post("/api/conversations");
  const register = (length) =>
    ada.post(`/api/conversations/${conversationId}/artifacts`, { name: "note", text_body: "n".repeat(length) });
  const generate = (length) => ada.tool("create_artifact", { fileName: "a.md", text: "g".repeat(length) });
  const first = await ada.upload("a", randomBytes(200));
  const second = await ada.upload("a", randomBytes(200), { replaces: first.id });
  await ada.delete(`/api/artifacts/${second.id}`);
  await generate(200);
  await register(200);
  expect(await usedBy(ada)).toBe(800);

  await expect(generate(201)).rejects.toMatchObject(overQuota);
  await expect(register(201)).rejects.toMatchObject(overQuota);
  await ada.delete("/api/library/bin");
  await generate(400);
  expect(await usedBy(ada)).toBe(1000);
});

test("a quota set below the use keeps every file and refuses new ones", async () => {
  const ada = await withQuota(null);
  const { id } = await ada.upload("a", randomBytes(2000));
  await server.admin.patch(`/api/admin/users/${ada.id}`, { quotaBytes: 1000 });
  await expect(ada.upload("b", "b")).rejects.toMatchObject(overQuota);
  expect(await ada.download(id)).toHaveLength(2000);
});
