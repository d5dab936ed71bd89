import { asc } from "drizzle-orm";
import { type McpServerRow, type McpSignInRow, mcpServers } from "@/db/schema/mcp";
import type { AdminMcpServer, McpOauthSettings, McpToolSwitches } from "@/lib/contract/mcp";
import { AppError } from "@/lib/errors";
import { portableSchema } from "@/lib/models/wire/portable-schema";
import { decryptSecret } from "@/lib/platform/secrets";
import type { Services } from "@/lib/platform/services";
import type { McpEndpoint } from "./connect";
import { signedInTokens } from "./sign-in/signed-in-tokens";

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

export function endpointOf(services: Services, server: McpServerRow, signIn?: McpSignInRow): McpEndpoint {
  const { url, encryptedHeaders } = server;
  const headers = encryptedHeaders ? JSON.parse(decryptSecret(services.secrets, encryptedHeaders)) : undefined;
  const endpoint = fileServerOf(services, server)?.endpoint ?? { url: url ?? "", headers };
  const isTheirs = "url" in endpoint && signIn?.url === endpoint.url;
  return isTheirs ? { ...endpoint, authProvider: signedInTokens(services, signIn) } : endpoint;
}

export function oauthSettingsOf(services: Services, server: McpServerRow): McpOauthSettings | undefined {
  const { encryptedOauth } = server;
  if (encryptedOauth) return JSON.parse(decryptSecret(services.secrets, encryptedOauth));
  return fileServerOf(services, server)?.oauth;
}

export const keepsResults = ({ config }: Services, server: McpServerRow) =>
  server.persistResults ?? config.Mcp__PersistImageResults;

export const switchesOf = (server: McpServerRow, toolName: string): McpToolSwitches => ({
  enabled: true,
  askBeforeRunning: false,
  ...server.switches[toolName],
});

export function presentMcpServer(services: Services, server: McpServerRow): AdminMcpServer {
  const { id, name, url, source, headerNames, health, needsSignIn } = server;
  const tools = server.tools.map(({ name, description, inputSchema }) => ({
    name,
    description,
    problem: portableSchema(inputSchema, { strictNames: true }).problem,
    ...switchesOf(server, name),
  }));
  const hasOauthClient = Boolean(server.encryptedOauth ?? fileServerOf(services, server)?.oauth);
  return {
    id,
    name,
    url,
    source,
    headerNames,
    needsSignIn,
    hasOauthClient,
    health,
    tools,
    persistResults: keepsResults(services, server),
  };
}
