import { and, eq, exists, lt, ne } from "drizzle-orm";
import { secondsFromNow } from "@/db/database";
import { messages, replyEvents } from "@/db/schema/conversations";
import type { Services } from "@/lib/platform/services";
import { finishAbandonedReplies } from "./finish-reply";

const QUEUE = "clear-replies";
const KEEP_EVENTS_SECONDS = 600;

/** Events serve only to replay a reply under way; a slow follower gets a few minutes to read the last ones. */
export async function clearReplies(services: Services) {
  const { db } = services;
  await finishAbandonedReplies(services);
  const hasEnded = db
    .select({ id: messages.id })
    .from(messages)
    .where(and(eq(messages.id, replyEvents.messageId), ne(messages.status, "streaming")));
  await db
    .delete(replyEvents)
    .where(and(lt(replyEvents.createdAt, secondsFromNow(-KEEP_EVENTS_SECONDS)), exists(hasEnded)));
}

export async function startClearingReplies(services: Services) {
  const { jobs } = services;
  await jobs.createQueue(QUEUE, { policy: "exclusive", retryLimit: 0 });
  await jobs.work(QUEUE, { pollingIntervalSeconds: 60 }, () => clearReplies(services));
  await jobs.schedule(QUEUE, "*/10 * * * *");
}
