import { and, asc, desc, eq, ne } from "drizzle-orm";
import {
  type ConversationRow,
  type ConversationShareRow,
  conversationShares,
  messages,
} from "@/db/schema/conversations";
import { requireConversation } from "@/lib/access/conversation-access";
import { selectConversationShares, signConversationToken } from "@/lib/artifacts/links/conversation-links";
import { recordAudit } from "@/lib/auth/audit";
import { type Principal, requireScope } from "@/lib/auth/principal";
import type { ConversationShare, ShareState } from "@/lib/contract/conversation-share";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { inThread } from "../message-rows";
import { findShareableFiles } from "./shareable-files";

const MAX_MESSAGES = 1000;
const MAX_FILES = 1000;
const MAX_LISTED = 1000;

const namesOf = (files: { fileName: string }[]) => files.map(({ fileName }) => fileName);

const present = (
  services: Services,
  { share, sharer }: { share: ConversationShareRow; sharer: string },
): ConversationShare => ({
  conversationId: share.conversationId,
  title: share.title,
  url: `${services.baseUrl}/s/c/${signConversationToken(services, share, share.conversationId)}`,
  sharedAt: share.sharedAt.toISOString(),
  sharedBy: sharer,
  messageCount: share.messageIds.length,
});

/** What a link would show now: the finished messages, and the files that were attached to them or made by them. */
async function takeSnapshot(services: Services, principal: Principal, conversation: ConversationRow) {
  const rows = await services.db
    .select({ id: messages.id, artifactIds: messages.artifactIds })
    .from(messages)
    .where(and(inThread(conversation.id), ne(messages.status, "streaming")))
    .orderBy(asc(messages.position))
    .limit(MAX_MESSAGES + 1);
  const fileIds = [...new Set(rows.flatMap(({ artifactIds }) => artifactIds))];
  const files = await findShareableFiles(services, principal.userId, fileIds.slice(0, MAX_FILES));
  const isTooLong = rows.length > MAX_MESSAGES || fileIds.length > MAX_FILES;
  return { messageIds: rows.map(({ id }) => id), files, isTooLong };
}

/** The link is a credential, and its files' names are told, so this needs the right to read as well as to write. */
async function requireShareable({ db }: Services, principal: Principal, id: string) {
  const conversation = await requireConversation(db, principal, id, "write");
  requireScope(principal, "read");
  return conversation;
}

export async function getShareState(services: Services, principal: Principal, id: string): Promise<ShareState> {
  const conversation = await requireShareable(services, principal, id);
  const [[found], { messageIds, files }] = await Promise.all([
    selectConversationShares(services.db, eq(conversationShares.conversationId, id)),
    takeSnapshot(services, principal, conversation),
  ]);
  if (!found) return { share: null, isCurrent: false, fileNames: namesOf(files), addedFileNames: [] };

  const { share } = found;
  const shown = await findShareableFiles(services, share.sharedBy, share.artifactIds);
  const added = files.filter((file) => !shown.some(({ id }) => id === file.id));
  return {
    share: present(services, found),
    isCurrent:
      share.messageIds.join() === messageIds.join() && share.title === conversation.title && added.length === 0,
    fileNames: namesOf(shown),
    addedFileNames: namesOf(added),
  };
}

/** Makes the conversation's link, or brings it up to date under the same address. */
export async function shareConversation(services: Services, principal: Principal, id: string) {
  const { db } = services;
  const conversation = await requireShareable(services, principal, id);
  const { messageIds, files, isTooLong } = await takeSnapshot(services, principal, conversation);
  if (isTooLong)
    throw new AppError(
      "limit_exceeded",
      `A link shows at most ${MAX_MESSAGES} messages and ${MAX_FILES} files. Export this conversation instead.`,
    );
  const artifactIds = files.map((file) => file.id);
  const shown = {
    title: conversation.title,
    messageIds,
    artifactIds,
    sharedBy: principal.userId,
    sharedAt: services.now(),
  };
  const isOfThis = eq(conversationShares.conversationId, id);
  // A link that had stopped with its maker's account must not come back to life under its old address.
  if ((await selectConversationShares(db, isOfThis)).length === 0) await db.delete(conversationShares).where(isOfThis);
  await db
    .insert(conversationShares)
    .values({ ...shown, conversationId: id })
    .onConflictDoUpdate({ target: conversationShares.conversationId, set: shown });
  await recordAudit(services, principal, {
    action: "conversation.shared",
    target: id,
    details: { files: files.length },
  });
  return getShareState(services, principal, id);
}

export async function unshareConversation(services: Services, principal: Principal, id: string) {
  const { db } = services;
  await requireConversation(db, principal, id, "write");
  const removed = await db.delete(conversationShares).where(eq(conversationShares.conversationId, id)).returning();
  if (removed.length > 0) await recordAudit(services, principal, { action: "conversation.unshared", target: id });
}

/** The working links that this person made, newest first. */
export async function listConversationShares(services: Services, principal: Principal) {
  const rows = await selectConversationShares(services.db, eq(conversationShares.sharedBy, principal.userId))
    .orderBy(desc(conversationShares.sharedAt))
    .limit(MAX_LISTED);
  return { shares: rows.map((row) => present(services, row)) };
}
