import { setTimeout as sleep } from "node:timers/promises";
import type { AgentTaskRow } from "@/db/schema/agents";
import { requireConversation } from "@/lib/access/conversation-access";
import { requesterOf } from "@/lib/actions/requester-of";
import { isAppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { cancelTask, rejoinTask } from "./a2a/run-task";
import { outageAllowanceMs } from "./a2a/task-events";
import { followTask, type TaskWatcher } from "./follow-task";
import { reachAgent, requireAgent } from "./manage-agents";
import type { AgentTask } from "./task-credential";
import { closeTask } from "./task-lease";

const RETRY_MS = 2000;

/** A task that was taken over, with the rights that its person has now. If those no longer do, it is cancelled. */
export async function reviveTask(services: Services, row: AgentTaskRow) {
  const agent = await requireAgent(services, row.agentId);
  try {
    const principal = await requesterOf(services, { requesterId: row.userId, apiKeyId: row.apiKeyId });
    const conversation = row.conversationId
      ? await requireConversation(services.db, principal, row.conversationId, "write")
      : undefined;
    return { ...row, agent, principal, conversation };
  } catch (error) {
    if (!isAppError(error, "forbidden") && !isAppError(error, "not_found")) throw error;
    await closeTask(services, row);
    const connection = await reachAgent(services, agent).catch(() => undefined);
    if (connection) await cancelTask(connection, row.checkpoint?.thread.taskId);
  }
}

export type RevivedTask = NonNullable<Awaited<ReturnType<typeof reviveTask>>>;

/** What stopped Vitrine may have cut the way to the agent too, so it gets a while to answer. */
async function reachPatiently(services: Services, { agent, createdAt }: AgentTask, signal: AbortSignal) {
  const deadline = Date.now() + RETRY_MS + outageAllowanceMs(createdAt);
  for (; ; await sleep(RETRY_MS, undefined, { signal })) {
    const connection = await reachAgent(services, agent).catch((error) => {
      if (Date.now() > deadline) throw error;
    });
    if (connection) return connection;
  }
}

/** Follows a task from its checkpoint. Nothing is sent to the agent again. */
export const resumeTask = (services: Services, task: AgentTask, watcher: TaskWatcher) =>
  followTask(services, task, watcher, async (following) => {
    const connection = await reachPatiently(services, task, following.signal);
    return rejoinTask(connection, { ...following, thread: task.checkpoint?.thread ?? {} });
  });
