import { randomBytes } from "node:crypto";
import { parse as parseDisposition } from "content-disposition";
import { beforeAll, describe, expect, it } from "vitest";
import { beginChat } from "@/test/support/chat";
import { startTestServer, useTestServer } from "@/test/support/test-server";

const server = useTestServer();
const bytes = randomBytes(1000);
const tokenOf = (url) => new URL(url).searchParams.get("token");
const statusOf = async (path) => (await server.anonymous.request(path)).status;
const bodyOf = async (response) => Buffer.from(await response.arrayBuffer());
const linksOf = ({ url, publicUrl, fileName }) => [
  url,
  publicUrl,
  `${server.url}/api/files/${tokenOf(publicUrl)}/${encodeURIComponent(fileName)}`,
];

describe("serving", () => {
  let file;
  const get = (headers, init) => fetch(file.publicUrl, { headers: { "accept-encoding": "gzip", ...headers }, ...init });
  beforeAll(async () => {
    file = await server.admin.upload("clip.mp4", bytes, { contentType: "video/mp4" });
  });

  it("answers HEAD as GET, with a length, a strong validator and no transformation", async () => {
    const [head, whole] = [await get({}, { method: "HEAD" }), await get()];
    for (const { headers } of [head, whole]) {
      expect(Object.fromEntries(headers)).toMatchObject({
        "content-length": "1000",
        "accept-ranges": "bytes",
        "x-content-type-options": "nosniff",
        "cache-control": expect.stringContaining("no-transform"),
        etag: `"${file.sha256}"`,
      });
    }
    expect([(await bodyOf(head)).length, await bodyOf(whole)]).toEqual([0, bytes]);
    expect((await get({ "if-none-match": `"other", W/"${file.sha256}"` })).status).toBe(304);
  });

  it.each([
    ["bytes=0-0", 0, 0],
    ["bytes=10-19", 10, 19],
    ["bytes=990-", 990, 999],
    ["bytes=990-5000", 990, 999],
    ["bytes=-10", 990, 999],
    ["bytes=-5000", 0, 999],
  ])("serves %s", async (range, start, end) => {
    const response = await get({ range });
    expect([response.status, response.headers.get("content-range")]).toEqual([206, `bytes ${start}-${end}/1000`]);
    expect(await bodyOf(response)).toEqual(bytes.subarray(start, end + 1));
  });

  it.each(["bytes=1000-", "bytes=-0"])("refuses %s", async (range) => {
    const response = await get({ range });
    expect([response.status, response.headers.get("content-range")]).toEqual([416, "bytes */1000"]);
  });

  it.each([
    { range: "rows=0-1" },
    { range: "bytes=x" },
    { range: "bytes=0-1,5-6" },
    { range: "bytes=0-1", "if-range": '"old"' },
  ])("sends the whole file for %j", async (headers) => {
    const response = await get(headers);
    expect([response.status, await bodyOf(response)]).toEqual([200, bytes]);
  });

  it.each([
    ["a.png", "image/png", "inline"],
    ["a.mp3", "audio/mpeg", "inline"],
    ["a.txt", "text/plain", "inline"],
    ["a.pdf", "application/pdf", "inline"],
    ["a.html", "text/html", "attachment"],
    ["a.png", "TEXT/HTML; charset=utf-8", "attachment"],
    ["a.svg", "image/svg+xml", "attachment"],
    ["a.svg", "application/octet-stream", "attachment"],
    ["a.xhtml", "application/xhtml+xml", "attachment"],
    ["a.mp4", "video/x+xml", "attachment"],
    ["a.js", "text/javascript", "attachment"],
  ])("serves %s of type %s as %s", async (fileName, contentType, disposition) => {
    for (const url of linksOf(await server.admin.upload(fileName, "<script>alert(1)</script>", { contentType }))) {
      const { headers } = await fetch(url);
      expect(parseDisposition(headers.get("content-disposition")).type).toBe(disposition);
      if (disposition === "attachment")
        expect(headers.get("content-security-policy")).toMatch(/^sandbox; default-src 'none'/);
    }
  });

  it("keeps the name 報告 100%.txt in lists, the catalog and every download", async () => {
    const name = "報告 100%.txt";
    const chat = await beginChat(server.admin);
    const body = new FormData();
    body.append("file", new File(["x"], name));
    const inForm = await (
      await server.admin.request(`/api/artifacts?conversationId=${chat.id}`, { method: "POST", body })
    ).json();
    const raw = await server.admin.upload(name, "y", { conversationId: chat.id });
    expect((await chat.catalog()).map((entry) => entry.name)).toEqual([name, name]);
    expect((await server.admin.get(`/api/artifacts?q=${encodeURIComponent("告 100%")}`)).artifacts).toHaveLength(2);
    for (const url of [inForm, raw].flatMap(linksOf)) {
      expect((await fetch(url)).headers.get("content-disposition")).toContain(
        `filename*=UTF-8''%E5%A0%B1%E5%91%8A%20100%25.txt`,
      );
    }
  });

  it("downloads inline bodies like stored ones, and a citation not at all", async () => {
    const { base } = await beginChat(server.admin);
    const register = async (entry) => (await server.admin.post(`${base}/artifacts`, entry)).artifact_id;
    const json = await register({ name: "loads", json_body: { kN: [1, 2] }, text_body: "second in order" });
    expect(JSON.parse(await server.admin.download(json))).toEqual({ kN: [1, 2] });
    const text = await register({ name: "notes", text_body: "αβγ" });
    expect(
      await (await server.admin.request(`/api/artifacts/${text}`, { headers: { range: "bytes=2-" } })).text(),
    ).toBe("βγ");
    const citation = await register({ name: "Eurocode 3", tags: ["citation"] });
    await expect(server.admin.download(citation)).rejects.toMatchObject({ status: 404 });
  });
});

describe("a link", () => {
  it("opens no other artifact, and none when it is altered or left out", async () => {
    const [one, other] = [await server.admin.upload("a", "a"), await server.admin.upload("b", "b")];
    const token = tokenOf(one.publicUrl);
    const altered = [...token].flatMap((character, at) =>
      at % 9 ? [] : token.slice(0, at) + (character === "A" ? "B" : "A") + token.slice(at + 1),
    );
    expect(await statusOf(`/api/artifacts/${one.id}?token=${token}`)).toBe(200);
    expect(await statusOf(`/api/artifacts/${other.id}?token=${token}`)).toBe(401);
    expect(await statusOf(`/api/artifacts/${one.id}/metadata?token=${token}`)).toBe(401);
    for (const bad of ["", token.slice(0, -2), ...altered])
      expect(await statusOf(`/api/artifacts/${one.id}?token=${bad}`)).toBe(401);
  });

  it("lasts 15 minutes for delivery and an hour for chat, and still names its artifact after that", async () => {
    const chat = await server.admin.upload("a", "a");
    const delivery = await server.admin.post(`/api/artifacts/${chat.id}/sign`, { purpose: "delivery" });
    const after = (minutes) => {
      server.advanceClock({ minutes });
      return Promise.all([chat.publicUrl, delivery.publicUrl].map(statusOf));
    };
    expect(await after(14)).toEqual([200, 200]);
    expect(await after(2)).toEqual([200, 401]);
    expect(await after(45)).toEqual([401, 401]);
    const { artifacts } = await server.admin.tool("generate_zip", { artifactIds: [chat.publicUrl] });
    expect(artifacts[0].derivedFrom).toEqual([chat.id]);
  });

  it("is made from the configured address, and outlives a rotation of the key", async () => {
    const old = await server.admin.upload("a", "a");
    const rotated = await startTestServer({
      ...server.env,
      Artifacts__SigningKey: `a-new-signing-key-0123456789,${server.env.Artifacts__SigningKey}`,
      Artifacts__PublicBaseUrl: "https://files.example/",
    });
    const fresh = await rotated.admin.post(`/api/artifacts/${old.id}/sign`, { purpose: "chat" });
    const pathOf = (url) => url.replace(/^\w+:\/\/[^/]+/, "");
    const { status } = await rotated.anonymous.request(pathOf(old.publicUrl));
    await rotated.stop({ keepData: true });
    expect(status).toBe(200);
    expect(fresh.publicUrl).toMatch(`https://files.example/api/artifacts/${old.id}?token=`);
    expect(await statusOf(pathOf(fresh.publicUrl))).toBe(401);
  });
});
