import { eq, sql } from "drizzle-orm";
import { isUniqueViolation } from "@/db/database";
import { type McpServerRow, mcpServers, mcpSignIns } from "@/db/schema/mcp";
import { healthOf } from "@/lib/agents/health";
import type { McpServerSettings, McpToolSwitches } from "@/lib/contract/mcp";
import { AppError } from "@/lib/errors";
import { encryptSecret } from "@/lib/platform/secrets";
import type { Services } from "@/lib/platform/services";
import { checkMcpServer } from "./check-server";
import { requireMcpServer } from "./known-servers";
import { endSignIns } from "./sign-in/revoke-grant";

function columnsOf<Settings extends Partial<McpServerSettings>>({ secrets }: Services, settings: Settings) {
  const { headers, oauth, ...rest } = settings;
  const seal = (value: object) => encryptSecret(secrets, JSON.stringify(value));
  return {
    ...rest,
    ...(headers && { encryptedHeaders: seal(headers), headerNames: Object.keys(headers) }),
    ...(oauth !== undefined && { encryptedOauth: oauth && seal(oauth) }),
  };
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
  const changesAccess = changes.headers !== undefined || changes.oauth !== undefined;
  if (changes.name || changes.url || changesAccess) requireOwnedHere(server);
  const hasMoved = changes.url !== undefined && changes.url !== server.url;
  // The check below finds out afresh whether it wants a sign-in.
  await services.db
    .update(mcpServers)
    .set({ id, ...columnsOf(services, changes), ...((hasMoved || changesAccess) && { needsSignIn: false }) })
    .where(eq(mcpServers.id, id))
    .catch((error) => Promise.reject(isUniqueViolation(error) ? nameTaken(changes.name) : error));
  if (hasMoved) await endSignIns(services, eq(mcpSignIns.serverId, id));
  return changes.url || changesAccess ? checkMcpServer(services, id) : requireMcpServer(services, id);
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
  await endSignIns(services, eq(mcpSignIns.serverId, id));
  await services.db.delete(mcpServers).where(eq(mcpServers.id, id));
  return server;
}
