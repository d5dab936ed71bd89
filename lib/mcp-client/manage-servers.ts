import { eq, sql } from "drizzle-orm";
import { isUniqueViolation } from "@/db/database";
import { type McpServerRow, mcpServers } from "@/db/schema/mcp";
import { healthOf } from "@/lib/agents/health";
import type { McpServerSettings, McpToolSwitches } from "@/lib/contract/mcp";
import { AppError } from "@/lib/errors";
import { encryptSecret } from "@/lib/platform/secrets";
import type { Services } from "@/lib/platform/services";
import { checkMcpServer, requireMcpServer } from "./known-servers";

function columnsOf<Settings extends Partial<McpServerSettings>>(services: Services, { headers, ...rest }: Settings) {
  if (!headers) return rest;
  const encryptedHeaders = encryptSecret(services.secrets, JSON.stringify(headers));
  return { ...rest, encryptedHeaders, headerNames: Object.keys(headers) };
}

const nameTaken = (name: string | undefined) =>
  new AppError(
    "conflict",
    `An MCP server named ${name} exists, or was once in the configuration file. Choose another name.`,
  );

export async function addMcpServer(services: Services, settings: McpServerSettings): Promise<McpServerRow> {
  const [added] = await services.db
    .insert(mcpServers)
    .values({ ...columnsOf(services, settings), source: "admin", health: healthOf(services) })
    .onConflictDoNothing()
    .returning();
  if (!added) throw nameTaken(settings.name);
  return checkMcpServer(services, added.id);
}

function requireOwnedHere({ source, name }: McpServerRow) {
  if (source === "file") throw new AppError("conflict", `${name} comes from Mcp__ConfigFile. Change it there.`);
}

export async function changeMcpServer(services: Services, id: string, changes: Partial<McpServerSettings>) {
  const server = await requireMcpServer(services, id);
  if (changes.name || changes.url || changes.headers) requireOwnedHere(server);
  await services.db
    .update(mcpServers)
    .set({ id, ...columnsOf(services, changes) })
    .where(eq(mcpServers.id, id))
    .catch((error) => Promise.reject(isUniqueViolation(error) ? nameTaken(changes.name) : error));
  return changes.url || changes.headers ? checkMcpServer(services, id) : requireMcpServer(services, id);
}

export async function switchMcpTool(services: Services, id: string, name: string, changes: Partial<McpToolSwitches>) {
  const { tools } = await requireMcpServer(services, id);
  if (!tools.some((tool) => tool.name === name)) throw new AppError("not_found", "The server has no such tool.");
  const { switches } = mcpServers;
  const merged = sql`coalesce(${switches} -> ${name}::text, '{}') || ${JSON.stringify(changes)}::text::jsonb`;
  await services.db
    .update(mcpServers)
    .set({ switches: sql`${switches} || jsonb_build_object(${name}::text, ${merged})` })
    .where(eq(mcpServers.id, id));
  return requireMcpServer(services, id);
}

export async function removeMcpServer(services: Services, id: string): Promise<McpServerRow> {
  const server = await requireMcpServer(services, id);
  requireOwnedHere(server);
  await services.db.delete(mcpServers).where(eq(mcpServers.id, id));
  return server;
}
