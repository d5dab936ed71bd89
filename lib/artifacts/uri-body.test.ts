import { hash, randomBytes } from "node:crypto";
import { mkdir, mkdtemp, readdir, rm, symlink, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { afterAll, expect, test } from "vitest";
import { startFakeDeepLynx } from "@/test/support/fake-deeplynx";
import { startHttpServer } from "@/test/support/http-server";
import { useTestServer } from "@/test/support/test-server";

const bytes = randomBytes(300_000);
const table = "name,mass\nlid,12\nwall,30\n";
const hits = {};
const source = await startHttpServer(async ({ url }, response) => {
  hits[url] = (hits[url] ?? 0) + 1;
  if (url.endsWith(".csv")) return response.end(table);
  if (url === "/gone-later.bin" && hits[url] > 1) return response.writeHead(404).end();
  response.writeHead(200, { "content-length": bytes.length }).write(bytes.subarray(0, 1000));
  await sleep(50);
  if (url === "/cut-once.bin" && hits[url] === 1) response.destroy();
  else response.end(bytes.subarray(1000));
});
const unlisted = await startHttpServer((_request, response) => {
  hits.unlisted = 1;
  response.end();
});
const deepLynx = await startFakeDeepLynx({ 3: table });
const folder = await mkdtemp(path.join(tmpdir(), "vitrine-uri-"));
const root = path.join(folder, "root");
await mkdir(root);
await writeFile(path.join(root, "masses.csv"), table);
await writeFile(path.join(folder, "outside.txt"), "outside");
await symlink(path.join(folder, "outside.txt"), path.join(root, "link.txt"));
const fileUri = (name) => `${pathToFileURL(root)}/${name}`;

const server = useTestServer({
  VITRINE_DATA_DIR: path.join(root, "data"),
  Artifacts__AllowedPrivateHosts: source.host,
  Artifacts__FileAllowedRoots: root,
  DeepLynx__BaseUrl: deepLynx.settings.baseUrl,
  DeepLynx__ApiKey: deepLynx.settings.apiKey,
  DeepLynx__ApiSecret: deepLynx.settings.apiSecret,
});
afterAll(() => Promise.all([source.close(), unlisted.close(), deepLynx.close(), rm(folder, { recursive: true })]));

async function register(entry, client = server.admin) {
  const { id } = await client.post("/api/conversations");
  return (await client.post(`/api/conversations/${id}/artifacts`, entry)).artifact_id;
}
const metadataOf = (id, client = server.admin) => client.get(`/api/artifacts/${id}/metadata`);

test("callers at once cause one download, whose size is then known and whose ranges are served", async () => {
  const id = await register({ uri: `${source.url}/run%201.exo` });
  expect(await metadataOf(id)).toMatchObject({
    fileName: "run 1.exo",
    kind: "exodus",
    origin: "external",
    body: "uri",
  });
  const downloads = await Promise.all([1, 2, 3].map(() => server.admin.download(id)));
  expect(downloads.every((download) => download.equals(bytes))).toBe(true);
  const part = await server.admin.request(`/api/artifacts/${id}`, { headers: { range: "bytes=5-9" } });
  expect(Buffer.from(await part.arrayBuffer())).toEqual(bytes.subarray(5, 10));
  expect(hits["/run%201.exo"]).toBe(1);
  expect((await metadataOf(id)).sizeBytes).toBe(bytes.length);
});

test("a cut-off download is an error, and the next try is whole", async () => {
  const id = await register({ uri: `${source.url}/cut-once.bin` });
  await expect(server.admin.download(id)).rejects.toMatchObject({ status: 502 });
  expect((await server.admin.download(id)).equals(bytes)).toBe(true);
});

test.each([
  ["http", () => `${source.url}/masses.csv`],
  ["file", () => fileUri("masses.csv")],
  ["deeplynx", () => "deeplynx://organizations/1/projects/2/items/3"],
])("a %s body is downloaded, inspected and zipped", async (_scheme, uri) => {
  const id = await register({ name: "masses.csv", uri: uri() });
  const { artifacts } = await server.admin.tool("generate_zip", { fileName: "all.zip", artifactIds: [id] });
  const listing = await server.admin.tool("inspect_artifact", { artifactId: artifacts[0].id });
  expect(listing.entries).toMatchObject([{ name: "masses.csv", sizeBytes: table.length }]);
  expect((await server.admin.tool("inspect_artifact", { artifactId: id })).sheets).toMatchObject([{ rows: 3 }]);
  expect(String(await server.admin.download(id))).toBe(table);
});

test("of a URI and an inline body, the URI downloads", async () => {
  const id = await register({ name: "both", uri: `${source.url}/both.csv`, json_body: { rows: 2 } });
  expect(await metadataOf(id)).toMatchObject({ contentType: "text/csv", sha256: null });
  expect(String(await server.admin.download(id))).toBe(table);
});

test("pinning copies the bytes, also when asked twice at once, and counts them", async () => {
  const user = await server.admin.addUser();
  const id = await register({ uri: `${source.url}/gone-later.bin` }, user);
  for (const pinned of await Promise.all([1, 2].map(() => user.patch(`/api/artifacts/${id}`, { pinned: true })))) {
    expect(pinned).toMatchObject({ pinned: true, body: "bytes", sha256: hash("sha256", bytes) });
  }
  await rm(server.services.config.cacheDir, { recursive: true });
  expect((await user.download(id)).equals(bytes)).toBe(true);
  expect((await user.get("/api/me")).usedBytes).toBe(bytes.length);
});

test("a pin that does not fit the quota changes nothing", async () => {
  const user = await server.admin.addUser({ quotaBytes: 1000 });
  const id = await register({ uri: `${source.url}/large.bin` }, user);
  await expect(user.patch(`/api/artifacts/${id}`, { pinned: true })).rejects.toMatchObject({ code: "quota_exceeded" });
  expect(await metadataOf(id, user)).toMatchObject({ pinned: false, body: "uri" });
});

test("deleting for good empties its cache entry", async () => {
  const id = await register({ uri: `${source.url}/brief.bin` });
  await server.admin.download(id);
  const before = await readdir(server.services.config.cacheDir);
  await server.admin.delete(`/api/artifacts/${id}?permanent=true`);
  expect(await readdir(server.services.config.cacheDir)).toHaveLength(before.length - 1);
});

test("a private host that is not listed is never contacted", async () => {
  const id = await register({ uri: `${unlisted.url}/a.txt` });
  await expect(server.admin.download(id)).rejects.toThrow(/403.*Artifacts__AllowedPrivateHosts/);
  expect(hits.unlisted).toBeUndefined();
});

test.each([
  ["a link out of the root", () => fileUri("link.txt"), 403],
  ["a path out of the root", () => fileUri("../outside.txt"), 403],
  ["the data folder, though inside the root", () => fileUri("data/anything"), 403],
  ["a missing file", () => fileUri("missing.csv"), 422],
  ["our own bucket", () => "s3://vitrine-artifacts/key", 403],
  ["a scheme that cannot be read", () => "ftp://example.test/a", 400],
])("%s is refused even to an admin", async (_name, uri, status) => {
  await expect(register({ name: "a", uri: uri() })).rejects.toMatchObject({ status });
});

test("only an admin, with the admin scope, may name what the server reads with its own rights", async () => {
  for (const client of [await server.admin.addUser(), await server.admin.withScopes("read", "write")]) {
    for (const uri of [fileUri("masses.csv"), "s3://runs/a", "deeplynx://organizations/1/projects/2/items/3"]) {
      await expect(register({ name: "a", uri }, client)).rejects.toMatchObject({ status: 403 });
    }
  }
});

test("a citation may name any scheme", async () => {
  const id = await register({ name: "A paper", uri: "doi:10.1000/182", tags: ["citation"] });
  expect(await metadataOf(id)).toMatchObject({ kind: "reference", body: "none" });
});
