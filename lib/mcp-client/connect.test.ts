import { json } from "node:stream/consumers";
import { expect, onTestFinished, test } from "vitest";
import { startHttpServer } from "@/test/support/http-server";
import { connect, disconnect } from "./connect";
import { explainMcpFailure } from "./explain-failure";

async function callTool(handler) {
  const server = await startHttpServer(handler);
  onTestFinished(server.close);
  try {
    const client = await connect({ url: `${server.url}/mcp` });
    return await client.callTool({ name: "any" }).finally(() => disconnect(client));
  } catch (error) {
    return explainMcpFailure({ name: "odd", needsSignIn: false }, error).message;
  }
}

const EVENTS = { "content-type": "text/event-stream" };

/** Shakes hands as a server should, and leaves the call to `onCall`. */
const greeting = (onCall) => async (request, response) => {
  if (request.method !== "POST") return response.writeHead(405).end();
  const { id, method, params } = await json(request);
  if (method === "tools/call") return onCall(response, id);
  if (id === undefined) return response.writeHead(202).end();
  const serverInfo = { name: "odd", version: "1" };
  const result = { protocolVersion: params?.protocolVersion, capabilities: { tools: {} }, serverInfo };
  const answer = method === "initialize" ? { result } : { error: { code: -32601, message: "Unknown" } };
  response
    .writeHead(200, { "content-type": "application/json" })
    .end(JSON.stringify({ jsonrpc: "2.0", id, ...answer }));
};

test.each([
  ["is a web page", (_, response) => response.setHeader("content-type", "text/html").end("<p>"), /not valid MCP/],
  ["has another path", (_, response) => response.writeHead(404).end(), /answered 404. Check that the URL/],
  ["fails in a call", greeting((response) => response.writeHead(500).end()), /answered 500/],
  [
    "streams nonsense",
    greeting((response) => response.writeHead(200, EVENTS).end("data: {\n\n")),
    /closed the connection/,
  ],
  [
    "dies in a call",
    greeting((response) => response.writeHead(200, EVENTS).write(": working\n\n", () => response.destroy())),
    /closed the connection/,
  ],
])("a server that %s gives a clear error without a wait", async (_name, handler, message) => {
  expect(await callTool(handler)).toMatch(message);
});

test("an answer counts although its stream ends with it", async () => {
  const result = { content: [{ type: "text", text: "Done." }] };
  const answer = (response, id) =>
    response.writeHead(200, EVENTS).end(`data: ${JSON.stringify({ jsonrpc: "2.0", id, result })}\n\n`);
  expect(await callTool(greeting(answer))).toMatchObject(result);
});
