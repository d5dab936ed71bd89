import { createHash, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { AGENT_CARD_PATH, AgentCard, formatSSEEvent, SSE_HEADERS } from "@a2a-js/sdk";
import { LegacyJsonRpcTransportHandler } from "@a2a-js/sdk/compat/v0_3/server";
import { DefaultRequestHandler, JsonRpcTransportHandler, ServerCallContext } from "@a2a-js/sdk/server";
import { limitBytes } from "../resolver/limit-bytes";
import type { Agent, AgentDefinition, ListenOptions } from "./agent";
import { createArtifactFiles } from "./artifact-files";
import { createExecutor } from "./executor";
import { createTaskStore } from "./task-store";

const MAX_REQUEST_BYTES = 32 * 1024 * 1024;

export function defineAgent(definition: AgentDefinition): Agent {
  return { name: definition.name, listen: (options = {}) => listen(definition, options) };
}

async function listen(definition: AgentDefinition, options: ListenOptions) {
  const { port = 0, host = "127.0.0.1", token, publicUrl, env = process.env } = options;
  const executor = createExecutor(definition, createArtifactFiles(env));
  const handler = new DefaultRequestHandler(AgentCard.fromJSON(cardOf(definition, "")), createTaskStore(), executor);
  const current = new JsonRpcTransportHandler(handler);
  const legacy = new LegacyJsonRpcTransportHandler(handler);

  async function answer(request: IncomingMessage, response: ServerResponse) {
    if (request.method === "GET" && request.url === `/${AGENT_CARD_PATH}`) {
      return sendJson(response, 200, cardOf(definition, publicUrl ?? `http://${request.headers.host}/`));
    }
    if (request.method !== "POST") return sendJson(response, 404, { error: `The card is at /${AGENT_CARD_PATH}.` });
    if (token && !timingSafeEqual(digest(request.headers.authorization ?? ""), digest(`Bearer ${token}`))) {
      return sendJson(response, 401, { error: "Send this agent's token as a bearer token." });
    }
    // A web page cannot send this type to another origin unasked, so it cannot drive an agent on its reader's machine.
    if (!request.headers["content-type"]?.match(/^application\/(a2a\+)?json/i)) {
      return sendJson(response, 415, { error: "Send JSON-RPC as application/json." });
    }

    const requestedVersion = String(request.headers["a2a-version"] ?? "0.3");
    const transport = requestedVersion.startsWith("0.") ? legacy : current;
    const body = await text(limitBytes(request, MAX_REQUEST_BYTES));
    const result = await transport.handle(body, new ServerCallContext({ requestedVersion }));
    if (!(Symbol.asyncIterator in result)) return sendJson(response, 200, result);

    response.writeHead(200, SSE_HEADERS);
    try {
      // Read to the end even if the caller has left: reading is what keeps the stored task up to date.
      for await (const event of result) response.write(formatSSEEvent(event));
    } catch (cause) {
      const error = JsonRpcTransportHandler.mapToJSONRPCError(cause);
      response.write(formatSSEEvent({ jsonrpc: "2.0", id: JSON.parse(body).id, error }));
    }
    response.end();
  }

  const server = createServer((request, response) => {
    answer(request, response).catch((error) => sendJson(response, 400, { error: String(error) }));
  });
  await once(server.listen(port, host), "listening");
  return {
    url: `http://${host.includes(":") ? `[${host}]` : host}:${(server.address() as AddressInfo).port}`,
    async close() {
      executor.abortAll();
      server.closeAllConnections();
      await once(server.close(), "close");
    },
  };
}

/** One card for both protocol versions: each ignores the other's fields. */
function cardOf({ name, description = "", version = "1.0.0", skills }: AgentDefinition, url: string) {
  return {
    name,
    description,
    version,
    url,
    protocolVersion: "0.3.0",
    preferredTransport: "JSONRPC",
    supportedInterfaces: ["1.0", "0.3"].map((protocolVersion) => ({
      url,
      protocolBinding: "JSONRPC",
      protocolVersion,
    })),
    capabilities: { streaming: true },
    defaultInputModes: ["*/*"],
    defaultOutputModes: ["*/*"],
    skills: skills.map((skill) => ({ id: skill.name, description: "", tags: [], ...skill })),
  };
}

const digest = (value: string) => createHash("sha256").update(value).digest();

function sendJson(response: ServerResponse, status: number, body: unknown) {
  if (!response.headersSent) response.writeHead(status, { "content-type": "application/json" });
  response.end(JSON.stringify(body));
}
