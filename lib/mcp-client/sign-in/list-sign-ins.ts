import { and, eq, isNotNull } from "drizzle-orm";
import { type McpServerRow, type McpSignInRow, mcpServers, mcpSignIns } from "@/db/schema/mcp";
import type { McpSignIn } from "@/lib/contract/mcp";
import type { Services } from "@/lib/platform/services";
import { listMcpServers, switchesOf } from "../known-servers";

/** The sign-ins that a person has finished, by server. One that has since ended stays, so that a call can say so. */
export async function findSignIns({ db }: Services, userId: string): Promise<Map<string, McpSignInRow>> {
  const rows = await db
    .select({ signIn: mcpSignIns })
    .from(mcpSignIns)
    .innerJoin(mcpServers, and(eq(mcpServers.id, mcpSignIns.serverId), eq(mcpServers.url, mcpSignIns.url)))
    .where(and(eq(mcpSignIns.userId, userId), isNotNull(mcpSignIns.signedInAt), mcpServers.needsSignIn));
  return new Map(rows.map(({ signIn }) => [signIn.serverId, signIn]));
}

/** The tools of a server that this person is offered. */
export function toolsFor(server: McpServerRow, signIn: McpSignInRow | undefined) {
  const tools = server.needsSignIn ? (signIn?.tools ?? []) : server.tools;
  return tools.filter(({ name }) => switchesOf(server, name).enabled);
}

export async function listSignIns(services: Services, userId: string): Promise<McpSignIn[]> {
  const [servers, signIns] = await Promise.all([listMcpServers(services), findSignIns(services, userId)]);
  return servers
    .filter(({ needsSignIn }) => needsSignIn)
    .map((server) => {
      const signIn = signIns.get(server.id);
      return {
        serverId: server.id,
        name: server.name,
        host: URL.parse(server.url ?? "")?.host ?? "",
        status: signIn ? (signIn.encryptedGrant ? "signed-in" : "ended") : "signed-out",
        toolCount: toolsFor(server, signIn).length,
        problem: signIn?.health?.message ?? null,
      };
    });
}
