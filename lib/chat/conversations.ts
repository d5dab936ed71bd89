import { and, eq, ilike, inArray, isNull, or } from "drizzle-orm";
import { containing, only } from "@/db/database";
import { type ConversationRow, conversations, messages } from "@/db/schema/conversations";
import { requireConversation } from "@/lib/access/conversation-access";
import { projectIdsOf, requireProjectRole } from "@/lib/access/project-access";
import { moveWithConversation } from "@/lib/artifacts/placement";
import type { Principal } from "@/lib/auth/principal";
import type { Conversation } from "@/lib/contract/conversation";
import { type PageQuery, pageBy } from "@/lib/platform/cursor";
import type { Services } from "@/lib/platform/services";

export const presentConversation = (row: ConversationRow): Conversation => ({
  ...row,
  createdAt: row.createdAt.toISOString(),
  updatedAt: row.updatedAt.toISOString(),
});

export async function createConversation(
  { db, now }: Services,
  principal: Principal,
  fields: Pick<typeof conversations.$inferInsert, "title" | "kind" | "projectId">,
): Promise<ConversationRow> {
  if (fields.projectId) await requireProjectRole(db, principal, fields.projectId, "editor");
  const values = { ...fields, ownerId: principal.userId, createdAt: now(), updatedAt: now() };
  return only(await db.insert(conversations).values(values).returning());
}

export async function listConversations(
  { db }: Services,
  principal: Principal,
  { q, projectId, ...query }: PageQuery & { q?: string; projectId?: string },
) {
  if (projectId) await requireProjectRole(db, principal, projectId, "viewer");
  const visible = projectId
    ? eq(conversations.projectId, projectId)
    : or(
        and(eq(conversations.ownerId, principal.userId), isNull(conversations.projectId)),
        inArray(conversations.projectId, await projectIdsOf(db, principal.userId)),
      );
  const mentioning = (text: string) =>
    db
      .select({ id: messages.conversationId })
      .from(messages)
      .where(and(ilike(messages.searchText, containing(text)), isNull(messages.replacedAt)));
  const page = pageBy({ updatedAt: conversations.updatedAt, id: conversations.id }, "desc", query);
  const found = await db
    .select()
    .from(conversations)
    .where(
      and(
        visible,
        q ? or(ilike(conversations.title, containing(q)), inArray(conversations.id, mentioning(q))) : undefined,
        page.where,
      ),
    )
    .orderBy(...page.order)
    .limit(page.limit);
  const { rows, nextCursor } = page.cut(found);
  return { conversations: rows.map(presentConversation), nextCursor };
}

export async function updateConversation(
  services: Services,
  principal: Principal,
  id: string,
  { title, projectId }: { title?: string; projectId?: string | null },
): Promise<ConversationRow> {
  const { db } = services;
  const conversation = await requireConversation(db, principal, id, projectId === undefined ? "write" : "manage");
  if (title === undefined && projectId === undefined) return conversation;
  if (projectId) await requireProjectRole(db, principal, projectId, "editor");
  return db.transaction(async (tx) => {
    if (projectId !== undefined)
      await moveWithConversation({ ...services, db: tx }, principal, conversation, projectId);
    if (projectId && !conversation.projectId) {
      // Until now, only its owner could write in it.
      await tx
        .update(messages)
        .set({ authorId: principal.userId })
        .where(and(eq(messages.conversationId, id), eq(messages.role, "user"), isNull(messages.authorId)));
    }
    // Out of every project, only its owner sees it: so it goes to whoever took it out.
    const ownerId = projectId === null ? principal.userId : undefined;
    return only(
      await tx.update(conversations).set({ title, projectId, ownerId }).where(eq(conversations.id, id)).returning(),
    );
  });
}
