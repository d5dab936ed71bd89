import { randomUUID } from "node:crypto";
import { and, eq, isNotNull, isNull, type SQL, sql } from "drizzle-orm";
import { type AgentTaskRow, agentTasks } from "@/db/schema/agents";
import type { TaskCheckpoint } from "@/lib/contract/agent";
import { defineLease } from "@/lib/platform/lease";
import type { Services } from "@/lib/platform/services";

export const taskLease = defineLease(agentTasks, "leaseExpiresAt", { seconds: 12, renewEverySeconds: 2 });

/** The agent has named the task, so any process can ask it how the task stands. */
export const canBeTakenOver = isNotNull(agentTasks.checkpoint);

type Held = Pick<AgentTaskRow, "id" | "holderId">;

const whileOurs = ({ id, holderId }: Held) => and(eq(agentTasks.id, id), eq(agentTasks.holderId, holderId));

export const saveCheckpoint = ({ db }: Services, task: Held, checkpoint: TaskCheckpoint) =>
  db.update(agentTasks).set({ checkpoint }).where(whileOurs(task));

/** Ends the task here, and with it its credential. */
export const closeTask = ({ db }: Services, task: Held) => db.delete(agentTasks).where(whileOurs(task));

/** Lets the next process take the task over without waiting for the lease to lapse. */
export const releaseTask = ({ db }: Services, task: Held) =>
  db.update(agentTasks).set({ leaseExpiresAt: sql`now()` }).where(whileOurs(task));

type Losses = { onTakenOver(): void; onRemoved(): void };

/** A task's row is removed along with its agent, its conversation or its user. */
export function holdTask<Result>({ db }: Services, task: Held, losses: Losses, work: () => Promise<Result>) {
  async function onLost() {
    const isThere = await db.$count(agentTasks, eq(agentTasks.id, task.id));
    (isThere ? losses.onTakenOver : losses.onRemoved)();
  }
  return taskLease.hold({ db, row: whileOurs(task), onLost: () => void onLost().catch(() => {}) }, work);
}

/** The tasks that no process follows. Those that cannot be taken over are forgotten. */
export async function findLeftTasks({ db }: Services) {
  const left = await db.select().from(agentTasks).where(taskLease.hasLapsed);
  if (left.some(({ checkpoint }) => !checkpoint)) {
    const isLongGone = sql`${agentTasks.leaseExpiresAt} < now() - interval '1 hour'`;
    await db.delete(agentTasks).where(and(isNull(agentTasks.checkpoint), isLongGone));
  }
  return left.filter(({ checkpoint }) => checkpoint);
}

export const takeTasks = ({ db }: Services, which: SQL | undefined) =>
  db
    .update(agentTasks)
    .set({ ...taskLease.taken, holderId: randomUUID() })
    .where(and(which, canBeTakenOver))
    .returning();
