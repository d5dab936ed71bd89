import { hash, randomBytes } from "node:crypto";
import { Client, StreamableHTTPClientTransport } from "@modelcontextprotocol/client";
import sharp from "sharp";
import { describe, expect, onTestFinished, test } from "vitest";
import { useTestServer } from "@/test/support/test-server";

const server = useTestServer();

async function connect(user, { mode = "auto", query = "" } = {}) {
  const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
  const requestInit = { headers: user.key ? { authorization: `Bearer ${user.key}` } : {} };
  await client.connect(new StreamableHTTPClientTransport(new URL(`/api/mcp${query}`, server.url), { requestInit }));
  onTestFinished(() => client.close());
  const call = (name, input = {}) => client.callTool({ name, arguments: input });
  const make = async (name, input) => (await call(name, input)).structuredContent.artifacts[0];
  return { client, call, make };
}

describe.each(["auto", "legacy"])("the official client, negotiating in %s mode", (mode) => {
  test("saves, lists, reads, inspects, generates and shares", async () => {
    const { client, call, make } = await connect(await server.admin.addUser(), { mode });
    const names = (await client.listTools()).tools.map(({ name }) => name);
    expect(names).toEqual(expect.arrayContaining(["save_artifact", "create_artifact", "generate_document"]));

    const bytes = randomBytes(5 * 2 ** 20);
    const binary = await make("save_artifact", { fileName: "noise.bin", base64: bytes.toString("base64") });
    expect(binary.sha256).toBe(hash("sha256", bytes));
    const table = await make("save_artifact", { fileName: "größen.csv", text: "a,b\n1,2\n" });
    expect((await call("read_artifact", { artifactId: table.id })).content[1].text).toBe("a,b\n1,2\n");
    expect(JSON.stringify(await call("read_artifact", { artifactId: binary.id }))).toMatch(
      /^.{0,1000}too large.{0,4000}$/,
    );
    expect((await call("inspect_artifact", { artifactId: table.id })).structuredContent.sheets[0].rows).toBe(2);

    const { content } = await call("generate_zip", { fileName: "all.zip", artifactIds: [table.id] });
    expect(content[1]).toMatchObject({ type: "resource_link", name: "all.zip" });
    expect((await client.readResource({ uri: content[1].uri })).contents[0].blob).toMatch(/^UEsDB/);
    expect((await call("list_artifacts")).structuredContent.artifacts).toHaveLength(3);
    expect((await client.listResources()).resources.map(({ name }) => name)).toEqual([
      "all.zip",
      "größen.csv",
      "noise.bin",
    ]);

    const { downloadUrl } = (await call("share_artifact", { artifactId: table.id })).structuredContent;
    expect(await (await fetch(downloadUrl)).text()).toBe("a,b\n1,2\n");
  });
});

test("an image is read as an image", async () => {
  const user = await server.admin.addUser();
  const png = await sharp({ create: { width: 4, height: 4, channels: 3, background: "red" } })
    .png()
    .toBuffer();
  const { id } = await user.upload("red.png", png);
  const { call } = await connect(user);
  for (const tool of ["read_artifact", "inspect_artifact"]) {
    expect((await call(tool, { artifactId: id })).content[1]).toMatchObject({
      type: "image",
      data: png.toString("base64"),
    });
  }
});

test("a key's calls make one agent session, which holds their files and neither bytes nor links", async () => {
  const user = await server.admin.addUser();
  const { call, make } = await connect(user);
  const base64 = randomBytes(100_000).toString("base64");
  const saved = await Promise.all(["a", "b"].map((fileName) => make("save_artifact", { fileName, base64 })));
  await call("share_artifact", { artifactId: saved[0].id });
  await call("inspect_artifact", { artifactId: "nothing" });

  const { conversations } = await user.get("/api/conversations");
  expect(conversations).toMatchObject([{ kind: "session" }]);
  const { messages } = await user.get(`/api/conversations/${conversations[0].id}/messages`);
  const parts = messages.flatMap((message) => message.parts);
  expect(parts.map(({ type, state }) => `${type} ${state}`)).toEqual([
    "tool-save_artifact output-available",
    "tool-save_artifact output-available",
    "tool-share_artifact output-available",
    "tool-inspect_artifact output-error",
  ]);
  expect(messages.flatMap((message) => message.artifacts)).toHaveLength(2);
  expect(JSON.stringify(parts[0].input).length).toBeLessThan(3000);
  expect(parts[2].output.downloadUrl).toBe(`artifact:${saved[0].id}`);

  server.advanceClock({ minutes: 61 });
  expect((await call("list_artifacts")).structuredContent.artifacts).toHaveLength(2);
  expect((await user.get("/api/conversations")).conversations).toHaveLength(2);
});

test("the URL may name a conversation to work in", async () => {
  const user = await server.admin.addUser();
  const { id } = await user.post("/api/conversations");
  await (await connect(user, { query: `?conversationId=${id}` })).make("save_artifact", { fileName: "a", text: "a" });
  expect((await user.get(`/api/conversations/${id}/artifacts`)).artifacts).toHaveLength(1);
  await expect(connect(server.admin, { query: `?conversationId=${id}` })).rejects.toThrow();
});

test("it needs a key, keeps to the key's scopes, and shows nobody else's files", async () => {
  expect((await server.anonymous.request("/api/mcp", { json: {} })).status).toBe(401);
  const user = await server.admin.addUser();
  const { id } = await user.upload("private.txt", "private");
  const stranger = await connect(await server.admin.addUser());
  expect((await stranger.call("read_artifact", { artifactId: id })).isError).toBe(true);
  await expect(stranger.client.readResource({ uri: `artifact:${id}` })).rejects.toThrow("no such file");

  const reader = await connect(await server.admin.withScopes("read", "tools"));
  expect((await reader.call("save_artifact", { fileName: "a", text: "a" })).content[0].text).toMatch(/"write" scope/);
});

test.each([
  [{ fileName: "a" }, /exactly one/],
  [{ fileName: "a", base64: "not base64!" }, /is not base64/],
  [{ fileName: "a", url: "file:///a" }, /http/],
])("saving %j is refused", async (input, message) => {
  const { isError, content } = await (await connect(server.admin)).call("save_artifact", input);
  expect([isError, content[0].text]).toEqual([true, expect.stringMatching(message)]);
});
