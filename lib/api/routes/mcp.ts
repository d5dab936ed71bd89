import { createMcpHandler } from "@modelcontextprotocol/server";
import { z } from "zod";
import { requireConversation } from "@/lib/access/conversation-access";
import { AppError } from "@/lib/errors";
import { createMcpServer } from "@/lib/mcp-server/create-mcp-server";
import { sessionOf } from "@/lib/mcp-server/session";
import { readJson } from "../read-request";
import { route } from "../route";

/** Room for 32 MiB of file in base64. */
const MAX_MESSAGE_BYTES = 44 * 2 ** 20;

export const mcpRoute = route({
  method: "POST",
  path: "/api/mcp",
  summary: "Vitrine as an MCP server, over Streamable HTTP",
  access: "signed-in",
  query: z.object({ conversationId: z.uuid().optional().describe("Work here, not in the key's own agent session.") }),
  consumes: ["application/json"],
  produces: ["application/json", "text/event-stream"],
  async handle({ services, principal, request, query: { conversationId } }) {
    const { apiKeyId } = principal;
    if (!apiKeyId) throw new AppError("unauthenticated", "Send an API key as `Authorization: Bearer <key>`.");
    const chosen = conversationId && (await requireConversation(services.db, principal, conversationId, "write"));
    const conversation = async () => chosen || sessionOf(services, principal, apiKeyId);
    const handler = createMcpHandler(() => createMcpServer({ services, principal, conversation }));
    return handler.fetch(request, { parsedBody: await readJson(request, MAX_MESSAGE_BYTES) });
  },
});
