import { replyEvents } from "@/db/schema/conversations";
import type { Services } from "@/lib/platform/services";
import { type ReplyChunk, replyTopic } from "./reply";

const BATCH_MS = 200;

/**
 * The chunks of a reply under way. The request that began it follows them in memory; they also go to the database
 * in batches, from which any process can replay them.
 */
export function createReplyLog({ db, events }: Services, messageId: string, saved: ReplyChunk[] = []) {
  const chunks = [...saved];
  let failure: Error | undefined;
  let grown = Promise.withResolvers<void>();
  let isClosed = false;
  let savedCount = saved.length;
  let saving = Promise.resolve();
  let timer: NodeJS.Timeout | undefined;

  async function saveBatch() {
    const batch = chunks.slice(savedCount);
    if (batch.length === 0) return;
    // A batch is keyed by its first chunk, so that sending it again after a lost answer replaces it.
    await db
      .insert(replyEvents)
      .values({ messageId, sequence: savedCount, chunks: batch })
      .onConflictDoUpdate({ target: [replyEvents.messageId, replyEvents.sequence], set: { chunks: batch } });
    savedCount += batch.length;
    events.publish(replyTopic(messageId));
  }

  /** A batch that cannot be saved goes with the next. */
  function save() {
    clearTimeout(timer);
    timer = undefined;
    saving = saving.then(saveBatch).catch(() => {});
    return saving;
  }

  function push(...more: ReplyChunk[]) {
    chunks.push(...more);
    grown.resolve();
    grown = Promise.withResolvers();
  }

  return {
    chunks,
    write(chunk: ReplyChunk) {
      if (isClosed) return;
      push(chunk);
      timer ??= setTimeout(save, BATCH_MS);
    },
    /** Takes no more writes, and saves the rest. */
    close() {
      isClosed = true;
      return save();
    },
    /** Ends the followers' streams. Other processes make these last chunks from the message's row. */
    end: push,
    /** Breaks the followers' streams off, so that they ask again. */
    fail(error: Error) {
      failure = error;
      push();
    },
    async *follow(): AsyncGenerator<ReplyChunk> {
      for (let index = 0; ; index++) {
        while (index >= chunks.length) await (failure ? Promise.reject(failure) : grown.promise);
        const chunk = chunks[index] as ReplyChunk;
        yield chunk;
        if (chunk.type === "finish") return;
      }
    },
  };
}

export type ReplyLog = ReturnType<typeof createReplyLog>;
