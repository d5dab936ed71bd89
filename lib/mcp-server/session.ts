import { and, eq, gt, isNull } from "drizzle-orm";
import { only } from "@/db/database";
import { type ConversationRow, conversations } from "@/db/schema/conversations";
import { mcpSessions } from "@/db/schema/mcp";
import { apiKeys } from "@/db/schema/users";
import type { Principal } from "@/lib/auth/principal";
import { createConversation } from "@/lib/chat/conversations";
import type { Services } from "@/lib/platform/services";

const IDLE_MS = 60 * 60_000;

/**
 * The agent session that a key is working in: its last one, or a new one after an hour's pause. The protocol's own
 * sessions cannot serve, because its newest version has none.
 */
export function sessionOf(services: Services, principal: Principal, apiKeyId: string): Promise<ConversationRow> {
  const idleSince = new Date(services.now().getTime() - IDLE_MS);
  return services.db.transaction(async (tx) => {
    // Parallel first calls take turns here, and so share one session.
    const key = only(await tx.select().from(apiKeys).where(eq(apiKeys.id, apiKeyId)).for("no key update"));
    const [current] = await tx
      .select()
      .from(mcpSessions)
      .innerJoin(conversations, eq(conversations.id, mcpSessions.conversationId))
      // One that was moved into a project is left, so that later work is not shared unasked.
      .where(
        and(
          eq(mcpSessions.apiKeyId, apiKeyId),
          gt(conversations.updatedAt, idleSince),
          isNull(conversations.projectId),
        ),
      );
    if (current?.conversations.ownerId === principal.userId) return current.conversations;

    const session = await createConversation({ ...services, db: tx }, principal, {
      kind: "session",
      title: `${key.name} (MCP)`,
    });
    await tx
      .insert(mcpSessions)
      .values({ apiKeyId, conversationId: session.id })
      .onConflictDoUpdate({ target: mcpSessions.apiKeyId, set: { conversationId: session.id } });
    return session;
  });
}
