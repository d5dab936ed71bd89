import { z } from "zod";
import { recordAudit } from "@/lib/auth/audit";
import { mcpSignInAnswerSchema, mcpSignInSchema } from "@/lib/contract/mcp";
import { requireMcpServer } from "@/lib/mcp-client/known-servers";
import { signInOf } from "@/lib/mcp-client/sign-in/grant";
import { listSignIns } from "@/lib/mcp-client/sign-in/list-sign-ins";
import { endSignIns } from "@/lib/mcp-client/sign-in/revoke-grant";
import { beginSignIn, finishSignIn } from "@/lib/mcp-client/sign-in/sign-in";
import { route } from "../route";

export const mcpSignInRoutes = [
  route({
    method: "GET",
    path: "/api/mcp-sign-ins",
    summary: "List the MCP servers that need a sign-in, and the state of yours",
    access: "read",
    response: z.object({ signIns: z.array(mcpSignInSchema) }),
    handle: async ({ services, principal }) => ({ signIns: await listSignIns(services, principal.userId) }),
  }),
  route({
    method: "POST",
    path: "/api/mcp-sign-ins/{serverId}",
    summary: "Begin to sign in to an MCP server; open the `url` in a browser",
    access: "write",
    response: z.object({ url: z.string() }),
    handle: ({ services, principal, params }) => beginSignIn(services, principal, params.serverId),
  }),
  route({
    method: "POST",
    path: "/api/mcp-sign-ins",
    summary: "Finish a sign-in, with the query that the authorisation server sent the browser back with",
    access: "write",
    body: mcpSignInAnswerSchema,
    response: z.object({ name: z.string() }),
    async handle({ services, principal, body }) {
      const { name } = await finishSignIn(services, principal, body);
      await recordAudit(services, principal, { action: "mcp_server.sign_in", target: name });
      return { name };
    },
  }),
  route({
    method: "DELETE",
    path: "/api/mcp-sign-ins/{serverId}",
    summary: "Sign out of an MCP server",
    access: "write",
    response: z.object({ revoked: z.boolean().describe("Whether the server has ended the tokens on its side too.") }),
    async handle({ services, principal, params }) {
      const { id: serverId, name } = await requireMcpServer(services, params.serverId);
      const revoked = await endSignIns(services, signInOf({ userId: principal.userId, serverId }));
      await recordAudit(services, principal, { action: "mcp_server.sign_out", target: name });
      return { revoked };
    },
  }),
];
