import { json } from "node:stream/consumers";
import { afterAll, beforeAll, expect, it } from "vitest";
import { beginChat } from "@/test/support/chat";
import { startFakeModelServer } from "@/test/support/fake-model-server";
import { startHttpServer } from "@/test/support/http-server";
import { useTestServer } from "@/test/support/test-server";

const schemas = {
  either: {
    type: "object",
    anyOf: [{ properties: { ids: { type: "array" } } }, { properties: { name: { type: "string" } } }],
  },
  remote: { type: "object", properties: { order: { $ref: "order.json" } } },
  disliked: { type: "object" },
};
// By hand, since the SDK's server would not list such schemas.
const mcp = await startHttpServer(async (req, res) => {
  if (req.method !== "POST") return res.writeHead(405).end();
  const { id, method, params } = await json(req);
  const result = {
    initialize: {
      protocolVersion: params?.protocolVersion,
      capabilities: { tools: {} },
      serverInfo: { name: "erp", version: "1" },
    },
    "tools/list": { tools: Object.entries(schemas).map(([name, inputSchema]) => ({ name, inputSchema })) },
  }[method];
  if (id === undefined) return res.writeHead(202).end();
  const answer = result ? { result } : { error: { code: -32601, message: "No such method" } };
  res.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
});
const fake = await startFakeModelServer();
afterAll(() => Promise.all([mcp.close(), fake.close()]));
const server = useTestServer({ OPENAI_BASE_URL: `${fake.url}/v1`, Models__Chat: "local" });
beforeAll(() => server.admin.post("/api/admin/mcp-servers", { name: "erp", url: mcp.url }));

const addedIn = ({ tools }) => tools.map((tool) => tool.function).filter(({ name }) => name.startsWith("mcp__"));

it("mends the schemas that it can, and flags the tool whose schema it cannot", async () => {
  await (await beginChat(server.admin)).say("Hello");
  const properties = { ids: { type: "array", items: {} }, name: { type: "string" } };
  expect(addedIn(fake.requests.at(-1)).map(({ name, parameters }) => [name, parameters])).toEqual([
    ["mcp__erp__either", { type: "object", properties }],
    ["mcp__erp__disliked", { type: "object", properties: {} }],
  ]);
  expect((await server.admin.get("/api/tools")).tools.map(({ name }) => name)).toContain("mcp__erp__remote");
  const [{ tools }] = (await server.admin.get("/api/admin/mcp-servers")).servers;
  expect(tools.map(({ problem }) => problem)).toEqual([undefined, expect.stringContaining("order.json"), undefined]);
  const [model] = (await server.admin.get("/api/admin/models")).models;
  expect((await server.admin.post("/api/admin/models/test", model)).warnings.join()).toMatch(
    /mcp__erp__remote.*order\.json/,
  );
});

it("answers without a tool that the provider refuses, and tells the admin", async () => {
  const error = { message: "Invalid schema for function 'mcp__erp__disliked': no." };
  fake.answer = (request) => (addedIn(request).length > 1 ? { status: 400, error } : ["OK."]);
  expect((await (await beginChat(server.admin)).say("Hello")).text).toBe("OK.");
  expect(addedIn(fake.requests.at(-1)).map(({ name }) => name)).toEqual(["mcp__erp__either"]);
  expect((await server.admin.get("/api/admin/audit?limit=1")).events).toMatchObject([
    { action: "model.refused_tools", details: { tools: ["mcp__erp__disliked"], reason: error.message } },
  ]);
});
