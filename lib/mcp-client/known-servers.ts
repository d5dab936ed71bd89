import { asc, eq, sql } from "drizzle-orm";
import { type McpServerRow, type McpTool, mcpServers } from "@/db/schema/mcp";
import { healthOf } from "@/lib/agents/health";
import type { AdminMcpServer, McpToolSwitches } from "@/lib/contract/mcp";
import { AppError } from "@/lib/errors";
import { decryptSecret } from "@/lib/platform/secrets";
import type { Services } from "@/lib/platform/services";
import { connect, disconnect, explainMcpFailure, type McpEndpoint } from "./connections";

const STALE_AFTER_MS = 10 * 60_000;
const MAX_TOOLS = 500;

const fileServerOf = ({ mcp }: Services, { name }: McpServerRow) =>
  mcp.fileServers.find((entry) => entry.name === name);

/** A server that has left the file keeps its row, so that its switches hold if it comes back. */
export async function listMcpServers(services: Services): Promise<McpServerRow[]> {
  const servers = await services.db.select().from(mcpServers).orderBy(asc(mcpServers.name));
  return servers.filter((server) => server.source === "admin" || fileServerOf(services, server));
}

export async function requireMcpServer(services: Services, id: string): Promise<McpServerRow> {
  const server = (await listMcpServers(services)).find((entry) => entry.id === id);
  if (!server) throw new AppError("not_found", "There is no such MCP server. It may have been removed.");
  return server;
}

export function endpointOf(services: Services, server: McpServerRow): McpEndpoint {
  const { url, encryptedHeaders } = server;
  const headers = encryptedHeaders ? JSON.parse(decryptSecret(services.secrets, encryptedHeaders)) : undefined;
  return fileServerOf(services, server)?.endpoint ?? { url: url ?? "", headers };
}

export const keepsResults = ({ config }: Services, server: McpServerRow) =>
  server.persistResults ?? config.Mcp__PersistImageResults;

export const switchesOf = (server: McpServerRow, toolName: string): McpToolSwitches => ({
  enabled: true,
  askBeforeRunning: false,
  ...server.switches[toolName],
});

export function presentMcpServer(services: Services, server: McpServerRow): AdminMcpServer {
  const { id, name, url, source, headerNames, health } = server;
  const tools = server.tools.map(({ name, description }) => ({ name, description, ...switchesOf(server, name) }));
  return { id, name, url, source, headerNames, health, tools, persistResults: keepsResults(services, server) };
}

async function listTools(endpoint: McpEndpoint): Promise<McpTool[]> {
  const client = await connect(endpoint);
  const { tools } = await client.listTools().finally(() => disconnect(client));
  return tools.slice(0, MAX_TOOLS).map(({ name, title, description = "", inputSchema }) => ({
    name,
    title,
    description: description.slice(0, 4000),
    inputSchema,
  }));
}

/** Lists the server's tools again. A failure shows in its health, and leaves the tools that were known. */
export async function checkMcpServer(services: Services, id: string): Promise<McpServerRow> {
  const server = await requireMcpServer(services, id);
  let found: Partial<McpServerRow>;
  try {
    found = { tools: await listTools(endpointOf(services, server)), health: healthOf(services) };
  } catch (error) {
    found = { health: healthOf(services, explainMcpFailure(server.name, error)) };
  }
  await services.db.update(mcpServers).set(found).where(eq(mcpServers.id, id));
  return { ...server, ...found };
}

function refresh(services: Services, id: string) {
  const { refreshing } = services.mcp;
  if (refreshing.has(id)) return;
  refreshing.add(id);
  services.background.run("Listing MCP tools", () => checkMcpServer(services, id).finally(() => refreshing.delete(id)));
}

export function refreshStaleServers(services: Services, servers: McpServerRow[]) {
  const staleBefore = services.now().getTime() - STALE_AFTER_MS;
  for (const { id, health } of servers) if (Date.parse(health.checkedAt) < staleBefore) refresh(services, id);
}

/** Gives each server of the file its row, and lists its tools in the background. The file wins a clash of names. */
export async function registerFileServers(services: Services) {
  const { db } = services;
  for (const { name, endpoint, persistResults } of services.mcp.fileServers) {
    const url = "url" in endpoint ? endpoint.url : null;
    const row = { name, url, persistResults, source: "file", encryptedHeaders: null } as const;
    await db
      .insert(mcpServers)
      .values({ ...row, health: healthOf(services) })
      .onConflictDoNothing();
    const [server] = await db
      .update(mcpServers)
      .set(row)
      .where(sql`lower(${mcpServers.name}) = lower(${name})`)
      .returning();
    if (server) refresh(services, server.id);
  }
}
