import { z } from "zod";
import { recordAudit } from "@/lib/auth/audit";
import { adminMcpServerSchema, mcpServerSettingsSchema, mcpToolSwitchesSchema } from "@/lib/contract/mcp";
import { checkMcpServer } from "@/lib/mcp-client/check-server";
import { listMcpServers, presentMcpServer } from "@/lib/mcp-client/known-servers";
import { addMcpServer, changeMcpServer, removeMcpServer, switchMcpTool } from "@/lib/mcp-client/manage-servers";
import { route } from "../route";

export const mcpServerRoutes = [
  route({
    method: "GET",
    path: "/api/admin/mcp-servers",
    summary: "List the MCP servers and their tools",
    access: "admin",
    response: z.object({ servers: z.array(adminMcpServerSchema) }),
    async handle({ services }) {
      return { servers: (await listMcpServers(services)).map((server) => presentMcpServer(services, server)) };
    },
  }),
  route({
    method: "POST",
    path: "/api/admin/mcp-servers",
    summary: "Add an MCP server; its tools are mcp__{name}__{tool}",
    access: "admin",
    body: mcpServerSettingsSchema,
    response: adminMcpServerSchema,
    status: 201,
    async handle({ services, principal, body }) {
      const server = await addMcpServer(services, body);
      await recordAudit(services, principal, { action: "mcp_server.add", target: server.name });
      return presentMcpServer(services, server);
    },
  }),
  route({
    method: "PATCH",
    path: "/api/admin/mcp-servers/{id}",
    summary: "Change an MCP server",
    access: "admin",
    body: mcpServerSettingsSchema.partial(),
    response: adminMcpServerSchema,
    async handle({ services, principal, params, body }) {
      const server = await changeMcpServer(services, params.id, body);
      const details = { fields: Object.keys(body) };
      await recordAudit(services, principal, { action: "mcp_server.change", target: server.name, details });
      return presentMcpServer(services, server);
    },
  }),
  route({
    method: "PATCH",
    path: "/api/admin/mcp-servers/{id}/tools/{tool}",
    summary: "Switch an MCP tool on or off, or have it ask before running",
    access: "admin",
    body: mcpToolSwitchesSchema.partial(),
    response: adminMcpServerSchema,
    async handle({ services, principal, params, body }) {
      const server = await switchMcpTool(services, params.id, params.tool, body);
      const details = { tool: params.tool, ...body };
      await recordAudit(services, principal, { action: "mcp_server.change", target: server.name, details });
      return presentMcpServer(services, server);
    },
  }),
  route({
    method: "POST",
    path: "/api/admin/mcp-servers/{id}/check",
    summary: "List an MCP server's tools again, and record its health",
    access: "admin",
    response: adminMcpServerSchema,
    handle: async ({ services, principal, params }) =>
      presentMcpServer(services, await checkMcpServer(services, params.id, principal)),
  }),
  route({
    method: "DELETE",
    path: "/api/admin/mcp-servers/{id}",
    summary: "Remove an MCP server; its files stay",
    access: "admin",
    async handle({ services, principal, params }) {
      const server = await removeMcpServer(services, params.id);
      await recordAudit(services, principal, { action: "mcp_server.remove", target: server.name });
    },
  }),
];
