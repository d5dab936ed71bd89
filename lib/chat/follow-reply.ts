import { and, eq, sql } from "drizzle-orm";
import { messages } from "@/db/schema/conversations";
import { watchTopic } from "@/lib/platform/events";
import type { Services } from "@/lib/platform/services";
import { endingChunks, finishAbandonedReplies, savedChunks } from "./finish-reply";
import { type ReplyChunk, replyLease, replyTopic, stopTopic } from "./reply";

const STOP_WAIT_MS = 5000;

const liveIn = (conversationId: string) =>
  and(eq(messages.conversationId, conversationId), sql`${messages.status} = 'streaming'`);

export async function findLiveReplyId({ db }: Services, conversationId: string) {
  return (await db.select({ id: messages.id }).from(messages).where(liveIn(conversationId)))[0]?.id;
}

/** Replays a reply from its start and follows it to its end, whichever process writes it. */
export async function* followReply(
  services: Services,
  messageId: string,
  signal: AbortSignal,
): AsyncGenerator<ReplyChunk> {
  const { db, events } = services;
  let count = 0;
  for await (const _ of watchTopic(events, replyTopic(messageId))) {
    // The row first: once it has ended, all its chunks are saved.
    const [row] = await db
      .select({
        status: messages.status,
        error: messages.error,
        conversationId: messages.conversationId,
        isAbandoned: replyLease.hasLapsed,
      })
      .from(messages)
      .where(eq(messages.id, messageId));
    if (signal.aborted) return;
    const chunks = await savedChunks(db, messageId, count);
    count += chunks.length;
    yield* chunks;
    if (row?.status !== "streaming") return yield* endingChunks(row ?? { status: "stopped", error: null });
    if (row.isAbandoned) await finishAbandonedReplies(services, row.conversationId);
  }
}

/** Asks the process that writes the conversation's reply to stop, and waits a moment for it to do so. */
export async function stopReply(services: Services, conversationId: string) {
  const { db, events } = services;
  const [live] = await db
    .update(messages)
    .set({ stopRequestedAt: services.now() })
    .where(liveIn(conversationId))
    .returning({ id: messages.id });
  if (!live) return;
  events.publish(stopTopic(live.id));
  for await (const chunk of followReply(services, live.id, AbortSignal.timeout(STOP_WAIT_MS)))
    if (chunk.type === "finish") return;
}
