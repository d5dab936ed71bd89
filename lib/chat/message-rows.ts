import { and, eq, inArray, isNull, sql } from "drizzle-orm";
import type { Database } from "@/db/database";
import { catalogEntries } from "@/db/schema/artifacts";
import { type MessageRow, messages } from "@/db/schema/conversations";
import type { MessageParts } from "@/lib/contract/conversation";

/** The messages of the branch that is shown. */
export const inThread = (conversationId: string) =>
  and(eq(messages.conversationId, conversationId), isNull(messages.replacedAt));

/** The parent of a new message. Lock the conversation's row first, or two messages could take the same one. */
export const endOfThread = (conversationId: string) =>
  sql`(select ${messages.id} from ${messages} where ${inThread(conversationId)} order by ${messages.position} desc limit 1)`;

export const textOfParts = (parts: MessageParts) =>
  parts.flatMap((part) => (part.type === "text" && part.text) || []).join("\n\n");

/** PostgreSQL's text holds no NUL. */
export const searchTextOf = (parts: MessageParts) => textOfParts(parts).replaceAll("\0", " ");

/** Lets the catalog jump to this message for those of its files that no earlier one holds. */
export async function markFirstMessage(
  db: Database,
  message: Pick<MessageRow, "id" | "conversationId" | "artifactIds">,
) {
  if (message.artifactIds.length === 0) return;
  await db
    .update(catalogEntries)
    .set({ messageId: message.id })
    .where(
      and(
        eq(catalogEntries.conversationId, message.conversationId),
        inArray(catalogEntries.artifactId, message.artifactIds),
        isNull(catalogEntries.messageId),
      ),
    );
}
