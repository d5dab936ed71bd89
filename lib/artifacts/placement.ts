import { requireConversation } from "@/lib/access/conversation-access";
import { requireProjectRole } from "@/lib/access/project-access";
import type { Principal } from "@/lib/auth/principal";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";

/** Whose a new artifact is, and where it goes. */
export type Placement = { ownerId: string; conversationId?: string | null; projectId?: string | null };

/** Checks that the principal may add files there. A file in a project's conversation joins that project. */
export async function requirePlacement(
  { db }: Services,
  principal: Principal,
  { conversationId, projectId }: Omit<Placement, "ownerId">,
): Promise<Placement> {
  const conversation = conversationId ? await requireConversation(db, principal, conversationId, "write") : undefined;
  if (projectId) await requireProjectRole(db, principal, projectId, "editor");
  if (projectId && conversation?.projectId && conversation.projectId !== projectId) {
    throw new AppError("invalid_request", "That conversation is in another project. Leave projectId out.");
  }
  return { ownerId: principal.userId, conversationId, projectId: projectId ?? conversation?.projectId };
}
