import { and, eq, exists, lt, ne } from "drizzle-orm";
import { secondsFromNow } from "@/db/database";
import { messages, replyEvents } from "@/db/schema/conversations";
import { repeatJob } from "@/lib/platform/repeat-job";
import type { Services } from "@/lib/platform/services";
import { finishAbandonedReplies } from "./finish-reply";

const KEEP_EVENTS_SECONDS = 600;

/** Events serve only to replay a reply under way; a slow follower gets a few minutes to read the last ones. */
async function clearReplies(services: Services) {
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

export const startClearingReplies = (services: Services) =>
  repeatJob(services, { queue: "clear-replies", cron: "*/10 * * * *" }, () => clearReplies(services));
