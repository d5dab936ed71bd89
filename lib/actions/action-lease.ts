import { and, eq, getTableColumns, inArray, sql } from "drizzle-orm";
import type { PgUpdateSetSource } from "drizzle-orm/pg-core";
import { type Database, only, secondsFromNow } from "@/db/database";
import { type ActionRow, actions } from "@/db/schema/actions";
import { defineLease } from "@/lib/platform/lease";
import type { Services } from "@/lib/platform/services";
import { queueLook } from "./action-queue";

export const actionLease = defineLease(actions, "dueAt", { seconds: 15, renewEverySeconds: 1 });

export type ActionChange = PgUpdateSetSource<typeof actions>;

/**
 * Takes an action that is due: a queued one, or a running one whose process has died. Each check of an open action
 * schedules another, so that a different process takes over if this one dies.
 */
export function claimAction(services: Services, id: string): Promise<ActionRow | undefined> {
  return services.db.transaction(async (tx) => {
    const waitSeconds = sql`extract(epoch from ${actions.dueAt} - clock_timestamp())`.mapWith(Number);
    const [found] = await tx
      .select({ ...getTableColumns(actions), waitSeconds })
      .from(actions)
      .where(and(eq(actions.id, id), inArray(actions.status, ["queued", "running"])))
      .for("update");
    if (!found) return undefined;
    if (found.waitSeconds > 0.01) {
      // A queued action has the look that put it off.
      if (found.status === "running") await queueLook(services, tx, id, found.waitSeconds);
      return undefined;
    }
    await queueLook(services, tx, id, actionLease.seconds);
    const claimed = await tx
      .update(actions)
      .set({
        status: "running",
        attempt: found.attempt + 1,
        interruptions: found.interruptions + (found.status === "running" ? 1 : 0),
        ...actionLease.taken,
        progress: null,
        updatedAt: services.now(),
      })
      .where(eq(actions.id, id))
      .returning();
    return only(claimed);
  });
}

export const isClaimed = ({ id, attempt }: ActionRow) =>
  and(eq(actions.id, id), eq(actions.attempt, attempt), eq(actions.status, "running"));

/** Writes to a claimed action. Gives false when it was cancelled, or another process has taken it over. */
export async function updateClaimed(db: Database, action: ActionRow, change: ActionChange) {
  const updated = await db.update(actions).set(change).where(isClaimed(action)).returning({ id: actions.id });
  return updated.length > 0;
}

export function putOff(services: Services, action: ActionRow, seconds: number, message: string) {
  return services.db.transaction(async (tx) => {
    const change = { status: "queued", dueAt: secondsFromNow(seconds), progress: { message } } as const;
    if (await updateClaimed(tx, action, change)) await queueLook(services, tx, action.id, seconds);
  });
}
