import { and, arrayContains, eq, lte, or } from "drizzle-orm";
import { type ActionRow, actions } from "@/db/schema/actions";
import { requireConversation } from "@/lib/access/conversation-access";
import { type Principal, requireScope } from "@/lib/auth/principal";
import type { ActionFilter } from "@/lib/contract/action";
import { AppError, isAppError } from "@/lib/errors";
import { pageBy } from "@/lib/platform/cursor";
import type { Services } from "@/lib/platform/services";

/** Runs before every read, so that no request is seen, or approved, a moment past its time. */
export async function expireOverdueActions({ db, now }: Services) {
  const error = { code: "expired", message: "Nobody approved this in time, so nothing was done. Ask again." };
  await db
    .update(actions)
    .set({ status: "expired", error, updatedAt: actions.expiresAt })
    .where(and(eq(actions.status, "awaiting_approval"), lte(actions.expiresAt, now())));
}

/** The condition for the actions that a user asked for, may approve or oversees. */
export const involving = ({ userId }: Principal) =>
  or(eq(actions.requesterId, userId), eq(actions.overseerId, userId), arrayContains(actions.approverIds, [userId]));

const isInvolved = ({ userId }: Principal, action: ActionRow) =>
  [action.requesterId, action.overseerId, ...action.approverIds].includes(userId);

/** A key that can start or approve an action can follow it too. */
function requireReader(principal: Principal) {
  if (!principal.scopes.some((scope) => scope === "tools" || scope === "approve")) requireScope(principal, "read");
}

/** For those involved, and for whoever can read the conversation that shows its card. */
export async function requireAction(services: Services, principal: Principal, id: string): Promise<ActionRow> {
  await expireOverdueActions(services);
  const [action] = await services.db.select().from(actions).where(eq(actions.id, id));
  const notFound = new AppError("not_found", "There is no such action, or you have no access to it.");
  if (!action) throw notFound;
  if (!isInvolved(principal, action)) {
    if (!action.conversationId) throw notFound;
    await requireConversation(services.db, principal, action.conversationId, "read").catch((error) => {
      throw isAppError(error, "not_found") ? notFound : error;
    });
  }
  requireReader(principal);
  return action;
}

/** Newest first. */
export async function listActions(services: Services, principal: Principal, filter: ActionFilter) {
  requireReader(principal);
  await expireOverdueActions(services);
  const page = pageBy({ position: actions.position }, "desc", filter);
  const found = await services.db
    .select()
    .from(actions)
    .where(
      and(
        involving(principal),
        filter.status && eq(actions.status, filter.status),
        filter.conversationId ? eq(actions.conversationId, filter.conversationId) : undefined,
        page.where,
      ),
    )
    .orderBy(...page.order)
    .limit(page.limit);
  const { rows, nextCursor } = page.cut(found);
  return { page: rows, nextCursor };
}
