import { sql } from "drizzle-orm";
import { fromDrizzle } from "pg-boss";
import type { Database } from "@/db/database";
import type { Services } from "@/lib/platform/services";

export const ACTION_QUEUE = "actions";

/**
 * Has some process look at an action. The row alone says what is to be done, so a look too many does no harm.
 * Give the transaction that changes the row, so that no change is left without its look.
 */
export async function queueLook({ jobs }: Services, tx: Database, id: string, afterSeconds = 0) {
  await jobs.send(ACTION_QUEUE, { id }, { db: fromDrizzle(tx, sql), startAfter: Math.ceil(afterSeconds) });
}

/** Spares a committed look the wait for the next poll. */
export const wakeWorkers = ({ events }: Services) => events.publish(ACTION_QUEUE);
