import { and, eq, exists, isNull, not, type SQL, sql } from "drizzle-orm";
import type { Database } from "@/db/database";
import { type ConversationShareRow, conversationShares, conversations } from "@/db/schema/conversations";
import { users } from "@/db/schema/users";
import { editsProject } from "@/lib/access/project-access";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { signLinkToken } from "./link-token";

const { sharedBy } = conversationShares;

const sharerMayWrite = sql`(case when ${conversations.projectId} is null then ${conversations.ownerId} = ${sharedBy}
  else ${editsProject(sharedBy, conversations.projectId)} end)`;

/** The links that work: each has the rights that its maker has now. */
export const selectConversationShares = (db: Database, which: SQL | undefined) =>
  db
    .select({ share: conversationShares, sharer: users.email })
    .from(conversationShares)
    .innerJoin(conversations, eq(conversations.id, conversationShares.conversationId))
    .innerJoin(users, eq(users.id, sharedBy))
    .where(and(which, sharerMayWrite, isNull(users.disabledAt)));

export async function requireConversationShare(db: Database, id: string): Promise<ConversationShareRow> {
  const [found] = await selectConversationShares(db, eq(conversationShares.id, id));
  if (!found) throw new AppError("not_found", "This share link was revoked. Ask for a new one.");
  return found.share;
}

/** The token for one of a shared conversation's files or, given the conversation's id, for its page. */
export const signConversationToken = ({ secrets }: Services, share: Pick<ConversationShareRow, "id">, id: string) =>
  signLinkToken(secrets.signingKeys, {
    artifactId: id,
    signerId: share.id,
    purpose: "conversation",
    expiresAtSeconds: 0,
  });

/** Ends for good the links to these conversations whose makers may no longer write there, so that rejoining revives none. */
export async function revokeLapsedConversationShares(db: Database, which: SQL | undefined) {
  const lapsed = and(eq(conversations.id, conversationShares.conversationId), which, not(sharerMayWrite));
  await db
    .delete(conversationShares)
    .where(exists(db.select({ id: conversations.id }).from(conversations).where(lapsed)));
}
