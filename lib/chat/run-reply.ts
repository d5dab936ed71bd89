import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { and, eq, isNull, sql } from "drizzle-orm";
import { messages } from "@/db/schema/conversations";
import { AppError, describeError, isAppError } from "@/lib/errors";
import { type Ending, endingChunks, finishReply, interrupted } from "./finish-reply";
import { type Reply, type ReplyChunk, replyLease, stopTopic } from "./reply";
import { createReplyLog } from "./reply-log";

/** After Stop, tools get this long to cancel their work and hand in what they have. */
const GRACE_MS = 1500;
const SAVE_ATTEMPTS = 5;

/** Writes a reply in the background, under a lease, whatever becomes of the request. Gives its log to follow. */
export function runReply(
  setting: Pick<Reply, "services" | "principal" | "conversation" | "choices">,
  messageId: string,
  produce: (reply: Reply) => Promise<void>,
  saved: ReplyChunk[] = [],
) {
  const { services } = setting;
  const { db, events, background, metrics } = services;
  const log = createReplyLog(services, messageId, saved);
  const stop = new AbortController();
  const handOver = new AbortController();
  handOver.signal.addEventListener("abort", () => void log.close());
  const signal = AbortSignal.any([stop.signal, handOver.signal, background.signal]);

  // A request to stop ends the lease's renewal, which is how it is noticed if its event is lost.
  const isWanted = and(eq(messages.id, messageId), eq(messages.status, "streaming"), isNull(messages.stopRequestedAt));

  async function produceEnding(): Promise<Ending> {
    const done = new AbortController();
    const givenUp = once(signal, "abort", { signal: done.signal }).then(() => sleep(GRACE_MS));
    try {
      await Promise.race([produce({ ...setting, messageId, handOver, signal, write: log.write }), givenUp]);
      signal.throwIfAborted();
      return { status: "complete", error: null };
    } catch (error) {
      if (signal.aborted) return stop.signal.aborted ? { status: "stopped", error: null } : interrupted;
      if (!isAppError(error)) services.log.error({ err: error, messageId }, "A reply failed");
      return { status: "failed", error: describeError(error) };
    } finally {
      done.abort();
    }
  }

  /** Outlasts a short absence of the database. */
  async function save(ending: Ending, attempt = 1): Promise<void> {
    await finishReply(services, messageId, log.chunks, ending).catch(async (error) => {
      if (attempt === SAVE_ATTEMPTS || background.signal.aborted) throw error;
      return sleep(attempt * 1000).then(() => save(ending, attempt + 1));
    });
  }

  /** The reply stays under way. A process that is ending gives up its lease, so that the next need not wait. */
  async function leave() {
    log.fail(new AppError("unavailable", "Vitrine is restarting. The reply goes on; read it from the conversation."));
    if (background.signal.aborted) await db.update(messages).set({ leaseExpiresAt: sql`now()` }).where(isWanted);
  }

  const unsubscribe = events.subscribe(stopTopic(messageId), () => stop.abort());
  background.run("A reply", () =>
    replyLease.hold({ db, row: isWanted, onLost: () => stop.abort() }, async () => {
      metrics.repliesUnderWay.inc();
      const ending = await produceEnding();
      metrics.repliesUnderWay.dec();
      unsubscribe();
      await log.close();
      if (handOver.signal.aborted) return leave();
      metrics.replies.inc({ status: ending.status });
      await save(ending).finally(() => log.end(...endingChunks(ending)));
    }),
  );
  return log;
}
