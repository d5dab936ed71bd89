import { and, eq, gte, isNull, ne, or } from "drizzle-orm";
import type { Database } from "@/db/database";
import { type ConversationRow, conversations, messages } from "@/db/schema/conversations";
import { projectMembers } from "@/db/schema/projects";
import { type Principal, requireScope } from "@/lib/auth/principal";
import { AppError } from "@/lib/errors";
import { requireProjectRole, requireRole } from "./project-access";

/** The condition for messages that someone else wrote. One whose author is not known counts as another's. */
export const writtenByOthers = ({ userId }: Principal) =>
  or(ne(messages.authorId, userId), and(isNull(messages.authorId), eq(messages.role, "user")));

/**
 * Only a project's owners can take the messages of others from its members: all of a conversation, or those of its
 * thread from a position on.
 */
export async function requireOwnMessages(
  db: Database,
  principal: Principal,
  { id, projectId }: ConversationRow,
  fromPosition?: number,
) {
  if (!projectId) return;
  const taken =
    fromPosition === undefined
      ? writtenByOthers(principal)
      : and(ne(messages.authorId, principal.userId), isNull(messages.replacedAt), gte(messages.position, fromPosition));
  if ((await db.$count(messages, and(eq(messages.conversationId, id), taken))) === 0) return;
  if ((await requireProjectRole(db, principal, projectId, "viewer")) !== "owner") {
    const message = `Others have written here, so this needs the project role "owner". Ask an owner of the project.`;
    throw new AppError("forbidden", message);
  }
}

/**
 * A conversation in a project goes by membership alone, so whoever began it loses it when they leave.
 * `manage` (delete, move) is for project owners and for an editor who began it and has it to themselves.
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
  if (action === "manage") await requireOwnMessages(db, principal, found.conversation);
  return found.conversation;
}
