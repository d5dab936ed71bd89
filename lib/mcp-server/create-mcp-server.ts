import {
  type CallToolResult,
  ProtocolError,
  ProtocolErrorCode,
  Server,
  type ServerContext,
} from "@modelcontextprotocol/server";
import type { ConversationRow } from "@/db/schema/conversations";
import type { Principal } from "@/lib/auth/principal";
import { runRecordedTool } from "@/lib/chat/run-recorded-tool";
import type { McpBlock } from "@/lib/contract/mcp";
import { describeError, isAppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { inputJsonSchemaOf } from "@/lib/tools/input-json-schema";
import { listTools, requireTool } from "@/lib/tools/list-tools";
import { ownTools } from "./own-tools";
import { listResources, readResource, resourceTemplate } from "./resources";
import { toWireResult } from "./to-wire-result";

const instructions =
  "Vitrine stores files as artifacts. Pass them between tools by id, never by content. " +
  "Links in results last an hour; share_artifact makes a lasting one. The user sees your calls and files in Vitrine.";

type Caller = { services: Services; principal: Principal; conversation(): Promise<ConversationRow> };

/** What the client may be told. */
function messageOf({ log }: Services, error: unknown) {
  if (!isAppError(error)) log.error({ err: error }, "An MCP request failed");
  return describeError(error).message;
}

async function callTool(
  caller: Caller,
  name: string,
  input: unknown,
  { mcpReq }: ServerContext,
): Promise<CallToolResult> {
  const { services, principal } = caller;
  const progressToken = mcpReq._meta?.progressToken;
  const images: McpBlock[] = [];
  let step = 0;
  try {
    const tool = ownTools.find((own) => own.name === name) ?? (await requireTool(services, principal, name));
    const result = await runRecordedTool(tool, input, {
      services,
      principal,
      conversation: await caller.conversation(),
      caller: "mcp",
      signal: mcpReq.signal,
      showImage: ({ bytes, contentType }) =>
        images.push({ type: "image", mimeType: contentType, base64: Buffer.from(bytes).toString("base64") }),
      progress(message) {
        if (progressToken === undefined) return;
        const params = { progressToken, progress: ++step, message };
        mcpReq.notify({ method: "notifications/progress", params }).catch(() => {});
      },
    });
    return await toWireResult(services, principal, result, { images, madeFiles: !tool.readOnly });
  } catch (error) {
    return { isError: true, content: [{ type: "text", text: messageOf(services, error) }] };
  }
}

/** Vitrine's tools and artifacts, for one request of one caller. */
export function createMcpServer(caller: Caller): Server {
  const { services, principal } = caller;
  const server = new Server(
    { name: "vitrine", version: "1" },
    { instructions, capabilities: { tools: {}, resources: {} } },
  );

  function refuse(error: unknown): never {
    const code = isAppError(error) ? ProtocolErrorCode.InvalidParams : ProtocolErrorCode.InternalError;
    throw new ProtocolError(code, messageOf(services, error));
  }

  server.setRequestHandler("tools/list", async () => {
    const offersOwn = principal.scopes.includes("tools") && services.config.Artifacts__Enabled;
    const tools = [...(offersOwn ? ownTools : []), ...(await listTools(services, principal).catch(refuse))];
    return {
      tools: tools.map((tool) => ({
        name: tool.name,
        title: tool.title,
        description: tool.description,
        inputSchema: { ...inputJsonSchemaOf(tool), type: "object" as const },
        annotations: { readOnlyHint: tool.readOnly === true },
      })),
    };
  });
  server.setRequestHandler("tools/call", ({ params }, context) =>
    callTool(caller, params.name, params.arguments ?? {}, context),
  );
  server.setRequestHandler("resources/list", ({ params }) =>
    listResources(services, principal, params?.cursor).catch(refuse),
  );
  server.setRequestHandler("resources/templates/list", () => ({ resourceTemplates: [resourceTemplate] }));
  server.setRequestHandler("resources/read", ({ params }) =>
    readResource(services, principal, params.uri).catch(refuse),
  );
  return server;
}
