import { and, eq } from "drizzle-orm";
import { type AgentRow, agentThreads } from "@/db/schema/agents";
import type { TaskThread } from "@/lib/contract/agent";
import type { Services } from "@/lib/platform/services";
import { cancelTask } from "./a2a/run-task";
import { reachAgent } from "./manage-agents";

type Pairing = { agent: AgentRow; conversationId: string | null };

/** Only one call continues a waiting task, and if that call fails, the next starts afresh. */
export async function takeThread({ db }: Services, { agent, conversationId }: Pairing): Promise<TaskThread> {
  if (!conversationId) return {};
  const which = and(eq(agentThreads.conversationId, conversationId), eq(agentThreads.agentId, agent.id));
  return db.transaction(async (tx) => {
    const [row] = await tx.select().from(agentThreads).where(which).for("update");
    const thread = row?.thread ?? {};
    await tx
      .update(agentThreads)
      .set({ thread: { contextId: thread.contextId } })
      .where(which);
    return thread;
  });
}

export async function saveThread({ db }: Services, { agent, conversationId }: Pairing, thread: TaskThread) {
  if (!conversationId) return;
  await db
    .insert(agentThreads)
    .values({ conversationId, agentId: agent.id, thread })
    .onConflictDoUpdate({ target: [agentThreads.conversationId, agentThreads.agentId], set: { thread } });
}

/** Gives up the task that waits for an answer, also if its agent is down. Says whether there was one. */
export async function cancelWaitingTask(services: Services, pairing: Pairing, signal: AbortSignal): Promise<boolean> {
  const { taskId } = await takeThread(services, pairing);
  if (!taskId) return false;
  const connection = await reachAgent(services, pairing.agent, signal).catch(() => undefined);
  if (connection) await cancelTask(connection, taskId);
  return true;
}
