import { and, eq, ilike, inArray, isNull, not, or } from "drizzle-orm";
import { containing, type Database, only } from "@/db/database";
import { type ConversationRow, conversations, messages } from "@/db/schema/conversations";
import { requireConversation, writtenByOthers } from "@/lib/access/conversation-access";
import { projectIdsOf, requireProjectRole } from "@/lib/access/project-access";
import { revokeLapsedConversationShares } from "@/lib/artifacts/links/conversation-links";
import { moveWithConversation } from "@/lib/artifacts/placement";
import type { Principal } from "@/lib/auth/principal";
import type { Conversation } from "@/lib/contract/conversation";
import { type PageQuery, pageBy } from "@/lib/platform/cursor";
import type { Services } from "@/lib/platform/services";
import { findMarks, hasMark, setMark } from "./conversation-marks";

/** Those of the reader's own conversations in projects that others have written in. */
async function findJoined(db: Database, reader: Principal, rows: ConversationRow[]) {
  const ids = rows.flatMap(({ id, projectId, ownerId }) => (projectId && ownerId === reader.userId ? id : []));
  if (ids.length === 0) return [];
  const joined = await db
    .selectDistinct({ id: messages.conversationId })
    .from(messages)
    .where(and(inArray(messages.conversationId, ids), writtenByOthers(reader)));
  return joined.map(({ id }) => id);
}

async function presentConversations(db: Database, reader: Principal, rows: ConversationRow[]): Promise<Conversation[]> {
  const ids = rows.map(({ id }) => id);
  const marks = await findMarks(db, reader.userId, ids);
  const joined = await findJoined(db, reader, rows);
  return rows.map((row) => ({
    ...row,
    isYoursAlone: row.ownerId === reader.userId && !joined.includes(row.id),
    pinned: marks.get(row.id) === "pinned",
    archived: marks.get(row.id) === "archived",
    createdAt: row.createdAt.toISOString(),
    updatedAt: row.updatedAt.toISOString(),
  }));
}

export const presentConversation = async (db: Database, reader: Principal, row: ConversationRow) =>
  only(await presentConversations(db, reader, [row]));

export async function createConversation(
  { db, now }: Services,
  principal: Principal,
  fields: Pick<typeof conversations.$inferInsert, "title" | "kind" | "projectId">,
): Promise<ConversationRow> {
  if (fields.projectId) await requireProjectRole(db, principal, fields.projectId, "editor");
  const values = { ...fields, ownerId: principal.userId, createdAt: now(), updatedAt: now() };
  return only(await db.insert(conversations).values(values).returning());
}

type Filter = { q?: string; projectId?: string; pinned?: boolean; archived?: boolean };

/** Archived conversations are left out, except from a search and from a project's list. */
export async function listConversations(
  { db }: Services,
  principal: Principal,
  { q, projectId, pinned, archived = q || projectId ? undefined : false, ...query }: PageQuery & Filter,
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
  const marked = (mark: "pinned" | "archived", isWanted?: boolean) => {
    if (isWanted === undefined) return undefined;
    return isWanted ? hasMark(db, principal.userId, mark) : not(hasMark(db, principal.userId, mark));
  };
  const page = pageBy({ updatedAt: conversations.updatedAt, id: conversations.id }, "desc", query);
  const found = await db
    .select()
    .from(conversations)
    .where(
      and(
        visible,
        marked("pinned", pinned),
        marked("archived", archived),
        q ? or(ilike(conversations.title, containing(q)), inArray(conversations.id, mentioning(q))) : undefined,
        page.where,
      ),
    )
    .orderBy(...page.order)
    .limit(page.limit);
  const { rows, nextCursor } = page.cut(found);
  return { conversations: await presentConversations(db, principal, rows), nextCursor };
}

type Changes = { title?: string; projectId?: string | null; pinned?: boolean; archived?: boolean };

export async function updateConversation(
  services: Services,
  principal: Principal,
  id: string,
  { title, projectId, pinned, archived }: Changes,
): Promise<ConversationRow> {
  const { db } = services;
  // A mark is the reader's own, so a project's viewers can set one too.
  const action =
    projectId !== undefined ? "manage" : title === undefined && (pinned ?? archived) !== undefined ? "read" : "write";
  const conversation = await requireConversation(db, principal, id, action);
  if (projectId) await requireProjectRole(db, principal, projectId, "editor");
  return db.transaction(async (tx) => {
    const key = { userId: principal.userId, conversationId: id };
    if (pinned !== undefined) await setMark(tx, key, "pinned", pinned);
    if (archived !== undefined) await setMark(tx, key, "archived", archived);
    if (title === undefined && projectId === undefined) return conversation;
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
    const isThis = eq(conversations.id, id);
    const changed = only(await tx.update(conversations).set({ title, projectId, ownerId }).where(isThis).returning());
    await revokeLapsedConversationShares(tx, isThis);
    return changed;
  });
}
