import { inArray } from "drizzle-orm";
import { actions } from "@/db/schema/actions";
import { openStatuses } from "@/lib/contract/action";
import type { Services } from "@/lib/platform/services";
import type { ActionKind } from "./action-kind";
import { claimAction } from "./action-lease";
import { ACTION_QUEUE, queueLook } from "./action-queue";
import { runAction } from "./run-action";

const MAX_RUNNING_PER_PROCESS = 64;

/** A backup holds the actions but not their queue. What was open in it may have been done since, and must not run. */
async function closeRestoredActions({ db }: Services) {
  const message =
    "This was still open in the backup that was restored. Check whether it happened before you ask again.";
  await db
    .update(actions)
    .set({ status: "unknown", error: { code: "outcome_unknown", message }, progress: null })
    .where(inArray(actions.status, openStatuses));
}

/** An action runs under its own lease, outside the job that claimed it, so that a slow one holds up no other. */
export async function startActions(services: Services, kinds: ActionKind[]) {
  const { jobs, background, events } = services;
  let running = 0;

  async function look(id: string) {
    if (running >= MAX_RUNNING_PER_PROCESS) return queueLook(services, services.db, id, 2);
    const action = await claimAction(services, id);
    if (!action) return;
    running++;
    const kind = kinds.find(({ name }) => name === action.kind);
    background.run("An action", () => runAction(services, kind, action).finally(() => running--));
  }

  if (!(await jobs.getQueue(ACTION_QUEUE))) await closeRestoredActions(services);
  await jobs.createQueue(ACTION_QUEUE, { retryLimit: 100, retryDelay: 5, expireInSeconds: 30 });
  const options = { batchSize: 50, pollingIntervalSeconds: 1, burstWhenBatchFull: true };
  const workerId = await jobs.work<{ id: string }>(ACTION_QUEUE, options, async (batch) => {
    for (const { data } of batch) await look(data.id);
  });
  events.subscribe(ACTION_QUEUE, () => jobs.notifyWorker(workerId));
}
