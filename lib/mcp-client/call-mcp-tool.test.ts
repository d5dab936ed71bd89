import { randomBytes } from "node:crypto";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { gunzipSync } from "node:zlib";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { everythingBin, startEverything, startFileTools } from "@/test/support/mcp-servers";
import { addPerson, changeFile } from "@/test/support/people";
import { useTestServer } from "@/test/support/test-server";

const [everything, files] = await Promise.all([startEverything(), startFileTools()]);
const folder = await mkdtemp(path.join(tmpdir(), "vitrine-mcp-"));
const stdio = { command: process.execPath, args: [everythingBin, "stdio"], persistResults: true };
await writeFile(path.join(folder, "mcp.json"), JSON.stringify({ mcpServers: { stdio } }));

const server = useTestServer({ Mcp__ConfigFile: path.join(folder, "mcp.json") });
const PATH = "/api/admin/mcp-servers";
const ids = {};
beforeAll(async () => {
  await server.admin.post(PATH, { name: "http", url: everything.url, persistResults: true });
  await server.admin.post(PATH, { name: "forgetful", url: everything.url });
  await server.admin.post(PATH, { name: "files", url: files.url, headers: files.headers, persistResults: true });
  for (const { id, name } of (await server.admin.get(PATH)).servers) ids[name] = id;
  await server.admin.post(`${PATH}/${ids.stdio}/check`);
});
afterAll(() => Promise.all([everything.close(), files.close(), rm(folder, { recursive: true })]));

const toolNames = async () => (await server.admin.get("/api/tools")).tools.map(({ name }) => name);

describe.each(["http", "stdio"])("the reference server over %s", (name) => {
  const call = (tool, input = {}) => server.admin.tool(`mcp__${name}__${tool}`, input);

  test("an image is stored, and its block names the artifact", async () => {
    const { content, artifacts } = await call("get-tiny-image");
    expect(artifacts).toMatchObject([{ fileName: "get-tiny-image-1.png", contentType: "image/png" }]);
    expect(content[1]).toEqual({
      type: "image",
      mimeType: "image/png",
      artifactId: artifacts[0].id,
      url: expect.any(String),
    });
    expect(Buffer.from(await (await fetch(content[1].url)).bytes()).toString("latin1", 1, 4)).toBe("PNG");
  });

  test("embedded resources and resource links are stored", async () => {
    const embedded = await call("get-resource-reference", { resourceType: "Blob", resourceId: 2 });
    expect(String(await server.admin.download(embedded.artifacts[0].id))).toMatch(/^Resource 2/);
    expect((await call("get-resource-links", { count: 3 })).artifacts).toHaveLength(3);
  });

  test.each([
    ["as a data URL", 1000, "resource"],
    ["as a link", 200_000, "resourceLink"],
  ])("an artifact goes in by id %s, and comes back as another", async (_form, size, outputType) => {
    const bytes = randomBytes(size);
    const { id } = await server.admin.upload("in.bin", bytes);
    const [zipped] = (await call("gzip-file-as-resource", { name: `${size}.gz`, data: id, outputType })).artifacts;
    expect(zipped).toMatchObject({ fileName: `${size}.gz`, derivedFrom: [id] });
    expect(gunzipSync(await server.admin.download(zipped.id)).equals(bytes)).toBe(true);
  });
});

test("without persistResults a direct call gets a file in its block, and nothing is stored", async () => {
  const image = await server.admin.tool("mcp__forgetful__get-tiny-image", {});
  expect(image.content[1]).toMatchObject({ type: "image", base64: expect.stringMatching(/^iVBOR/) });
  expect(image.artifacts).toBeUndefined();
  const { content } = await server.admin.tool("mcp__forgetful__get-resource-reference", { resourceType: "Blob" });
  expect(content[1]).toMatchObject({ type: "resource", uri: expect.any(String), blob: expect.any(String) });
});

test.each([
  [null, 7],
  [0, 7],
  [2, 2],
])("without persistResults a chat keeps a file, for an owner's period of %s, %i days", async (period, days) => {
  const ada = await addPerson(server, { assetRetentionDays: period });
  const { id } = await ada.post("/api/conversations");
  const [image] = (await ada.say(id, "", { tool: { name: "mcp__forgetful__get-tiny-image", input: {} } })).artifacts;
  expect(Date.parse(image.expiresAt) - Date.parse(image.createdAt)).toBe(days * 86_400_000);
  expect((await ada.download(image.id)).subarray(1, 4).toString()).toBe("PNG");
  expect((await changeFile(ada, image, { pinned: true })).expiresAt).toBeNull();
});

test("a repeat by Idempotency-Key still gets the file", async () => {
  const keyed = () => server.admin.tool("mcp__forgetful__get-tiny-image", {}, { headers: { "idempotency-key": "k" } });
  const [first, repeat] = [await keyed(), await keyed()];
  expect((await server.admin.download(repeat.artifacts[0].id)).toString("base64")).toBe(first.content[1].base64);
});

test("a file that does not fit the quota is a note, and the rest of the result stands", async () => {
  const ada = await addPerson(server, { quotaBytes: 1 });
  const { id } = await ada.post("/api/conversations");
  await ada.say(id, "", { tool: { name: "mcp__forgetful__get-tiny-image", input: {} } });
  const { output } = (await ada.get(`/api/conversations/${id}/messages`)).messages[1].parts.find((part) => part.output);
  expect(output).toMatchObject({ notes: [expect.stringMatching(/could not be kept.*quota/)] });
  expect(output.content[0].type).toBe("text");
});

test("tools that take a URL and tools that take base64 both receive the artifact's exact bytes", async () => {
  const { id, sha256 } = await server.admin.upload("a.bin", randomBytes(100_000));
  const byUrl = await server.admin.tool("mcp__files__hash_url", { source: id });
  const byBase64 = await server.admin.tool("mcp__files__hash_base64", { files: [{ content: id }] });
  expect([byUrl.content[0].text, byBase64.content[0].text]).toEqual([sha256, sha256]);
  const stranger = await server.admin.addUser();
  await expect(stranger.tool("mcp__files__hash_url", { source: id })).rejects.toMatchObject({ status: 404 });
});

test("a tool's name is made fit for models, and its audio is stored", async () => {
  const name = (await toolNames()).find((entry) => /^mcp__files__sound_beep_\w{6}$/.test(entry));
  expect((await server.admin.tool(name, {})).artifacts).toMatchObject([{ contentType: "audio/wav" }]);
});

test("a tool's own error is passed on", async () => {
  await expect(server.admin.tool("mcp__files__broken", {})).rejects.toThrow(/502.*files failed: The disk is full/);
});

test("a tool that is switched off is not offered, also after its server is listed again", async () => {
  await server.admin.patch(`${PATH}/${ids.stdio}/tools/get-env`, { enabled: false });
  await server.admin.patch(`${PATH}/${ids.stdio}/tools/get-env`, { askBeforeRunning: true });
  await server.admin.post(`${PATH}/${ids.stdio}/check`);
  expect(await toolNames()).not.toContain("mcp__stdio__get-env");
  await expect(server.admin.tool("mcp__stdio__get-env", {})).rejects.toMatchObject({ status: 404 });
});

test("a tool that asks first runs once, and only after approval", async () => {
  await server.admin.patch(`${PATH}/${ids.files}/tools/hash_url`, { askBeforeRunning: true });
  const { id, sha256 } = await server.admin.upload("a.txt", "a");
  files.calls.length = 0;
  const { action } = await server.admin.tool("mcp__files__hash_url", { source: id });
  const read = () => server.admin.get(`/api/actions/${action.id}`);
  expect(await read()).toMatchObject({ status: "awaiting_approval", preview: { files: [{ artifactId: id }] } });
  expect(files.calls).toEqual([]);

  await server.admin.post(`/api/actions/${action.id}/approve`);
  await vi.waitFor(
    async () => expect((await read()).result?.content).toEqual([{ type: "text", text: sha256 }]),
    20_000,
  );
  expect(files.calls).toEqual(["hash_url"]);
});

test("a wrong header shows in the server's health, and no header's value is shown", async () => {
  const added = await server.admin.post(PATH, { name: "locked", url: files.url, headers: { "X-Key": "wrong" } });
  expect(added).toMatchObject({
    headerNames: ["X-Key"],
    health: { ok: false, message: expect.stringContaining("401") },
  });
  expect(JSON.stringify(await server.admin.get(PATH))).not.toMatch(/made-up|wrong/);
});

test("a command cannot be given through the API, and a server from the file is changed only there", async () => {
  await expect(server.admin.post(PATH, { name: "a", url: files.url, command: "true" })).rejects.toMatchObject({
    status: 400,
  });
  await expect(server.admin.patch(`${PATH}/${ids.stdio}`, { url: files.url })).rejects.toMatchObject({ status: 409 });
  await expect(server.admin.delete(`${PATH}/${ids.stdio}`)).rejects.toMatchObject({ status: 409 });
});
