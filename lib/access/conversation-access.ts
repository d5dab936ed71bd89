import { and, eq } from "drizzle-orm";
import type { Database } from "@/db/database";
import { type ConversationRow, conversations } from "@/db/schema/conversations";
import { projectMembers } from "@/db/schema/projects";
import { type Principal, requireScope } from "@/lib/auth/principal";
import { AppError } from "@/lib/errors";
import { requireRole } from "./project-access";

/**
 * A conversation in a project goes by membership alone, so whoever began it loses it when they leave.
 * `manage` (delete, move) is for project owners and for an editor who began it.
 */
export async function requireConversation(
  db: Database,
  principal: Principal,
  id: string,
  action: "read" | "write" | "manage",
): Promise<ConversationRow> {
  const [found] = await db
    .select({ conversation: conversations, projectRole: projectMembers.role })
    .from(conversations)
    .leftJoin(
      projectMembers,
      and(eq(projectMembers.projectId, conversations.projectId), eq(projectMembers.userId, principal.userId)),
    )
    .where(eq(conversations.id, id));
  const began = found?.conversation.ownerId === principal.userId;
  const role = found?.conversation.projectId ? found.projectRole : began && "owner";
  if (!found || !role) throw new AppError("not_found", "There is no such conversation, or you have no access to it.");
  requireScope(principal, action === "read" ? "read" : "write");
  if (action !== "read") requireRole(role, action === "manage" && !began ? "owner" : "editor");
  return found.conversation;
}
