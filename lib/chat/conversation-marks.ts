import { and, eq, inArray } from "drizzle-orm";
import type { Database } from "@/db/database";
import { conversationMarks, conversations } from "@/db/schema/conversations";

type Mark = typeof conversationMarks.$inferSelect.mark;

/** A conversation has one mark for each person, so pinning takes it out of the archive, and archiving unpins it. */
export async function setMark(
  db: Database,
  key: { userId: string; conversationId: string },
  mark: Mark,
  isSet: boolean,
) {
  const { userId, conversationId } = conversationMarks;
  if (isSet) {
    await db
      .insert(conversationMarks)
      .values({ ...key, mark })
      .onConflictDoUpdate({ target: [userId, conversationId], set: { mark } });
  } else {
    await db
      .delete(conversationMarks)
      .where(and(eq(userId, key.userId), eq(conversationId, key.conversationId), eq(conversationMarks.mark, mark)));
  }
}

export async function findMarks(db: Database, userId: string, conversationIds: string[]) {
  const rows = await db
    .select()
    .from(conversationMarks)
    .where(and(eq(conversationMarks.userId, userId), inArray(conversationMarks.conversationId, conversationIds)));
  return new Map(rows.map(({ conversationId, mark }) => [conversationId, mark]));
}

/** The condition that a conversation has this mark of this person's. */
export const hasMark = (db: Database, userId: string, mark: Mark) =>
  inArray(
    conversations.id,
    db
      .select({ id: conversationMarks.conversationId })
      .from(conversationMarks)
      .where(and(eq(conversationMarks.userId, userId), eq(conversationMarks.mark, mark))),
  );
