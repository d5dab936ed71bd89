import { isToolUIPart, readUIMessageStream } from "ai";
import { and, asc, eq, gte, notExists, sql } from "drizzle-orm";
import type { Database } from "@/db/database";
import { agentTasks } from "@/db/schema/agents";
import { conversations, type MessageRow, messages, replyEvents } from "@/db/schema/conversations";
import { canBeTakenOver } from "@/lib/agents/task-lease";
import { withoutLinks } from "@/lib/artifacts/links/link-text";
import type { MessageParts } from "@/lib/contract/conversation";
import { splitThoughts } from "@/lib/models/wire/leading-thoughts";
import type { Services } from "@/lib/platform/services";
import { streamOf } from "@/lib/stream-of";
import { markFirstMessage, searchTextOf } from "./message-rows";
import { type ReplyChunk, replyLease, replyTopic } from "./reply";

export type Ending = Pick<MessageRow, "status" | "error">;

export const interrupted: Ending = {
  status: "interrupted",
  error: {
    code: "interrupted",
    message: "The server stopped while it was writing this reply. Retry to write it again.",
  },
};

export function endingChunks({ status, error }: Ending): ReplyChunk[] {
  const finish: ReplyChunk = { type: "finish", messageMetadata: { status, error } };
  if (error) return [{ type: "error", errorText: error.message }, finish];
  return status === "stopped" ? [{ type: "abort" }, finish] : [finish];
}

/** The SDK's reader copies the whole message at every chunk, so runs of deltas are joined first. */
function joinDeltas(chunks: ReplyChunk[]) {
  const joined: ReplyChunk[] = [];
  for (const chunk of chunks) {
    const last = joined.at(-1);
    if (last && "delta" in last && "delta" in chunk && last.type === chunk.type && last.id === chunk.id)
      last.delta += chunk.delta;
    else joined.push({ ...chunk });
  }
  return joined;
}

export async function partsOf(chunks: ReplyChunk[]): Promise<MessageParts> {
  let parts: MessageParts = [];
  for await (const message of readUIMessageStream({ stream: streamOf(joinDeltas(chunks)) }))
    parts = message.parts as MessageParts;
  return parts.flatMap((part): MessageParts[number] | MessageParts => {
    if (part.type === "reasoning") return { ...part, state: "done" };
    if (part.type === "text") {
      // Reasoning that has only its closing tag cannot be known while it streams.
      const { thoughts, answer } = splitThoughts(part.text);
      const text = { ...part, text: answer, state: "done" } as const;
      return thoughts && answer
        ? [{ type: "reasoning", text: thoughts, state: "done" }, text]
        : { ...part, state: "done" };
    }
    if (!isToolUIPart(part) || part.state.startsWith("output-")) return part;
    const unfinished = { state: "output-error", input: part.input ?? {}, errorText: "Stopped before it finished." };
    return { ...part, ...unfinished } as MessageParts[number];
  });
}

/** Turns a reply's chunks into its stored message, unless another process has ended it already. */
export async function finishReply(
  { db, now, events }: Services,
  messageId: string,
  chunks: ReplyChunk[],
  ending: Ending,
) {
  const parts = withoutLinks(await partsOf(chunks));
  const artifactIds = [...new Set(chunks.flatMap((chunk) => (chunk.type === "data-artifact" ? chunk.data.id : [])))];
  const usage = chunks.findLast((chunk) => chunk.type === "data-usage")?.data;
  await db.transaction(async (tx) => {
    const [reply] = await tx
      .update(messages)
      .set({ ...ending, parts, artifactIds, usage, searchText: searchTextOf(parts), leaseExpiresAt: null })
      .where(and(eq(messages.id, messageId), eq(messages.status, "streaming")))
      .returning({ id: messages.id, conversationId: messages.conversationId, artifactIds: messages.artifactIds });
    if (!reply) return;
    await markFirstMessage(tx, reply);
    await tx.update(conversations).set({ updatedAt: now() }).where(eq(conversations.id, reply.conversationId));
  });
  events.publish(replyTopic(messageId));
}

/** The saved chunks from position `from` on. */
export async function savedChunks(db: Database, messageId: string, from = 0): Promise<ReplyChunk[]> {
  const batches = await db
    .select({ chunks: replyEvents.chunks })
    .from(replyEvents)
    .where(and(eq(replyEvents.messageId, messageId), gte(replyEvents.sequence, from)))
    .orderBy(asc(replyEvents.sequence));
  return batches.flatMap((batch) => batch.chunks as ReplyChunk[]);
}

/**
 * Ends the replies whose process died, with what they had written: in one conversation, or in all. One that waits for
 * an agent's task is taken over instead.
 */
export async function finishAbandonedReplies(services: Services, conversationId?: string) {
  const abandoned = await services.db
    .select({ id: messages.id })
    .from(messages)
    .where(
      and(
        conversationId ? eq(messages.conversationId, conversationId) : undefined,
        sql`${messages.status} = 'streaming'`,
        replyLease.hasLapsed,
        notExists(
          services.db
            .select()
            .from(agentTasks)
            .where(and(eq(agentTasks.messageId, messages.id), canBeTakenOver)),
        ),
      ),
    );
  for (const { id } of abandoned) await finishReply(services, id, await savedChunks(services.db, id), interrupted);
}
