import { eq } from "drizzle-orm";
import { type McpServerRow, type McpSignInRow, type McpTool, mcpServers, mcpSignIns } from "@/db/schema/mcp";
import { healthOf } from "@/lib/agents/health";
import type { Principal } from "@/lib/auth/principal";
import type { Health } from "@/lib/contract/agent";
import type { Services } from "@/lib/platform/services";
import { connect, disconnect } from "./connect";
import { explainMcpFailure, isUnauthorised } from "./explain-failure";
import { endpointOf, oauthSettingsOf, requireMcpServer } from "./known-servers";
import { discoverSignIn } from "./sign-in/discover-sign-in";
import { signInOf } from "./sign-in/grant";
import { findSignIns } from "./sign-in/list-sign-ins";

const STALE_AFTER_MS = 10 * 60_000;
const MAX_TOOLS = 500;

async function listTools(services: Services, server: McpServerRow, signIn?: McpSignInRow): Promise<McpTool[]> {
  const client = await connect(endpointOf(services, server, signIn));
  const { tools } = await client.listTools().finally(() => disconnect(client));
  return tools.slice(0, MAX_TOOLS).map(({ name, title, description = "", inputSchema }) => ({
    name,
    title,
    description: description.slice(0, 4000),
    inputSchema,
  }));
}

/** After a failure: whether the server wants people to sign in, which is then recorded. */
export async function noticeSignIn(services: Services, server: McpServerRow, error: unknown): Promise<boolean> {
  const endpoint = endpointOf(services, server);
  if (server.needsSignIn || !("url" in endpoint) || !isUnauthorised(error)) return false;
  // With a token of the admin's, a refusal means that the token is wrong.
  if (new Headers(endpoint.headers).has("authorization")) return false;
  if (!(await discoverSignIn(services, endpoint.url))) return false;
  await services.db.update(mcpServers).set({ needsSignIn: true }).where(eq(mcpServers.id, server.id));
  return true;
}

async function inspect(services: Services, server: McpServerRow): Promise<{ tools?: McpTool[]; health: Health }> {
  try {
    return { tools: await listTools(services, server), health: healthOf(services) };
  } catch (error) {
    const isWell = server.needsSignIn ? isUnauthorised(error) : await noticeSignIn(services, server, error);
    if (!isWell) throw error;
    return { health: healthOf(services) };
  }
}

const unwell = (services: Services, server: McpServerRow) => (error: unknown) => ({
  health: healthOf(services, explainMcpFailure(server, error)),
});

async function checkSignIn(services: Services, server: McpServerRow, signIn: McpSignInRow) {
  const found = await listTools(services, server, signIn).then(
    (tools) => ({ tools, health: healthOf(services) }),
    unwell(services, server),
  );
  await services.db.update(mcpSignIns).set(found).where(signInOf(signIn));
  return found;
}

/**
 * Lists the server's tools again, also as `asker` sees them if they have signed in. A failure shows in its health, and
 * leaves the tools that were known.
 */
export async function checkMcpServer(services: Services, id: string, asker?: Principal): Promise<McpServerRow> {
  const known = await requireMcpServer(services, id);
  const server = { ...known, needsSignIn: known.needsSignIn || Boolean(oauthSettingsOf(services, known)) };
  const signIn = asker && (await findSignIns(services, asker.userId)).get(id);
  const own = signIn?.encryptedGrant ? await checkSignIn(services, server, signIn) : undefined;
  // What one person is shown may be private to them, so only an admin's list is kept for the admins' page.
  if (own && asker?.role !== "admin") return server;
  const found = own ?? (await inspect(services, server).catch(unwell(services, server)));
  await services.db
    .update(mcpServers)
    .set({ ...found, ...(server.needsSignIn && { needsSignIn: true }) })
    .where(eq(mcpServers.id, id));
  return requireMcpServer(services, id);
}

function inBackground(services: Services, key: string, check: () => Promise<unknown>) {
  const { refreshing } = services.mcp;
  if (refreshing.has(key)) return;
  refreshing.add(key);
  services.background.run("Listing MCP tools", () => check().finally(() => refreshing.delete(key)));
}

export const refreshServer = (services: Services, id: string) =>
  inBackground(services, id, () => checkMcpServer(services, id));

export function refreshIfStale(services: Services, server: McpServerRow, signIn: McpSignInRow | undefined) {
  const isStale = (health: Health | null) =>
    Date.parse(health?.checkedAt ?? "") < services.now().getTime() - STALE_AFTER_MS;
  if (!server.needsSignIn && isStale(server.health)) refreshServer(services, server.id);
  if (signIn?.encryptedGrant && isStale(signIn.health)) {
    inBackground(services, `${server.id} ${signIn.userId}`, () => checkSignIn(services, server, signIn));
  }
}
