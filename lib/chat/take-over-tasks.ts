import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { and, eq } from "drizzle-orm";
import { type AgentTaskRow, agentTasks } from "@/db/schema/agents";
import { type ConversationRow, messages } from "@/db/schema/conversations";
import { followedTaskIds } from "@/lib/agents/follow-task";
import { type RevivedTask, resumeTask, reviveTask } from "@/lib/agents/resume-task";
import { findLeftTasks, takeTasks, taskLease } from "@/lib/agents/task-lease";
import { agentToolName } from "@/lib/contract/agent-tool-name";
import type { MessageParts } from "@/lib/contract/conversation";
import { describeError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { toStoredOutput } from "@/lib/tools/tool-output";
import { savedChunks } from "./finish-reply";
import { findLiveReplyId } from "./follow-reply";
import { replyLease } from "./reply";
import { resumeReply } from "./resume-reply";
import { addFinishedReply } from "./run-recorded-tool";
import { runReply } from "./run-reply";

const CHECK_MS = 2000;

const reviveAll = async (services: Services, rows: AgentTaskRow[]) =>
  (await Promise.all(rows.map((row) => reviveTask(services, row)))).filter((task) => task !== undefined);

/** The reply's lease decides which process gets it, and all its tasks go with it. */
async function takeOverReply(services: Services, messageId: string) {
  const isLeft = and(eq(messages.id, messageId), eq(messages.status, "streaming"), replyLease.hasLapsed);
  const taken = await services.db.update(messages).set(replyLease.taken).where(isLeft).returning({ id: messages.id });
  if (taken.length === 0) return;
  const tasks = await reviveAll(services, await takeTasks(services, eq(agentTasks.messageId, messageId)));
  const { principal, conversation } = tasks[0] ?? {};
  if (!principal || !conversation) return;
  const saved = await savedChunks(services.db, messageId);
  runReply({ services, principal, conversation }, messageId, (reply) => resumeReply(reply, tasks, saved), saved);
}

/** A task that was begun through the API or after an approval has no reply that waits, so it gets one at its end. */
async function finishAlone(services: Services, task: RevivedTask, conversation: ConversationRow | undefined) {
  const { signal } = services.background;
  const artifactIds: string[] = [];
  const watcher = {
    signal,
    handOver: new AbortController(),
    onResult: ({ id }: { id: string }) => artifactIds.push(id),
  };
  const { text, ...outcome } = await resumeTask(services, task, watcher).then(
    (result) => ({ state: "output-available", output: toStoredOutput(result), text: result.text }),
    (error) => ({ state: "output-error", errorText: describeError(error).message, text: "" }),
  );
  if (!conversation || watcher.handOver.signal.aborted) return;
  // A reply under way must stay the last message.
  while (!signal.aborted && (await findLiveReplyId(services, conversation.id))) await sleep(CHECK_MS);
  const call = { type: `tool-${agentToolName(task.agent.name)}`, toolCallId: randomUUID(), input: {}, ...outcome };
  const parts = [call, ...(text ? [{ type: "text", text }] : [])] as MessageParts;
  await addFinishedReply({ services, principal: task.principal, conversation }, parts, artifactIds);
}

async function takeOver(services: Services, { id, messageId, conversationId }: AgentTaskRow) {
  if (messageId && conversationId && messageId === (await findLiveReplyId(services, conversationId))) {
    return takeOverReply(services, messageId);
  }
  const taken = await takeTasks(services, and(eq(agentTasks.id, id), taskLease.hasLapsed));
  for (const task of await reviveAll(services, taken)) {
    services.background.run("A task", () => finishAlone(services, task, task.conversation));
  }
}

/** Every process looks for agents' tasks that another has left, by stopping or by dying, and follows them on. */
export async function startTakingOverTasks(services: Services) {
  const { background, log } = services;
  const report = (err: unknown) => log.warn({ err }, "A task could not be taken over, and is tried again");
  async function watch() {
    for (; !background.signal.aborted; await sleep(CHECK_MS, undefined, { ref: false })) {
      // An outage of the database is logged by others.
      for (const task of await findLeftTasks(services).catch(() => [])) {
        if (!followedTaskIds.has(task.id) && !background.signal.aborted) await takeOver(services, task).catch(report);
      }
    }
  }
  void watch();
}
