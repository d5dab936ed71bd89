import { sql } from "drizzle-orm";
import { mcpServers } from "@/db/schema/mcp";
import { healthOf } from "@/lib/agents/health";
import type { Services } from "@/lib/platform/services";
import { refreshServer } from "./check-server";

/** Gives each server of the file its row, and lists its tools in the background. The file wins a clash of names. */
export async function registerFileServers(services: Services) {
  const { db } = services;
  for (const { name, endpoint, persistResults } of services.mcp.fileServers) {
    const url = "url" in endpoint ? endpoint.url : null;
    const row = { name, url, persistResults, source: "file", encryptedHeaders: null, encryptedOauth: null } as const;
    await db
      .insert(mcpServers)
      .values({ ...row, health: healthOf(services) })
      .onConflictDoNothing();
    const [server] = await db
      .update(mcpServers)
      .set({ ...row, needsSignIn: sql`${mcpServers.needsSignIn} and ${mcpServers.url} is not distinct from ${url}` })
      .where(sql`lower(${mcpServers.name}) = lower(${name})`)
      .returning();
    if (server) refreshServer(services, server.id);
  }
}
