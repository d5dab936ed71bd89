import type { AgentRow } from "@/db/schema/agents";
import type { Artifact } from "@/lib/artifacts/artifact";
import { replaceLinksWithIds } from "@/lib/artifacts/links/link-text";
import type { TaskThread } from "@/lib/contract/agent";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import type { TaskFollowing, TaskOutcome } from "./a2a/run-task";
import { saveThread } from "./agent-threads";
import { collectResults } from "./collect-results";
import type { AgentTask } from "./task-credential";
import { closeTask, holdTask, releaseTask, saveCheckpoint } from "./task-lease";
import { postTaskNotice } from "./task-notices";

const MAX_PROGRESS_CHARACTERS = 500;

export type TaskWatcher = {
  /** Aborting cancels the task, unless it is this process that is ending. */
  signal: AbortSignal;
  /** Aborted when the task is left to another process, together with the reply that waits for it. */
  handOver?: AbortController;
  onProgress?(message: string): void;
  onResult?(artifact: Artifact): void;
};

/** The tasks that this process follows. One whose lease has lapsed in an outage of the database is not left. */
export const followedTaskIds = new Set<string>();

/**
 * Follows a task under its lease, to its end or to its question. If it fails, `onResult` has heard of all that it had
 * delivered. If this process ends first, the task goes on, and waits for another to take it over.
 */
export async function followTask(
  services: Services,
  task: AgentTask,
  watcher: TaskWatcher,
  run: (following: Omit<TaskFollowing, "thread">) => Promise<TaskOutcome>,
) {
  const { agent } = task;
  const { handOver = new AbortController() } = watcher;
  const removed = new AbortController();
  const signal = AbortSignal.any([watcher.signal, removed.signal]);
  const results = collectResults(services, task, watcher.onResult);
  let canBeLeft = task.checkpoint !== null;

  const leave = () => void (canBeLeft && handOver.abort());
  const losses = {
    onTakenOver: leave,
    onRemoved: () => removed.abort(new AppError("conflict", `@${agent.name} was removed, so its task is cancelled.`)),
  };

  async function onCheckpoint(thread: TaskThread) {
    await saveCheckpoint(services, task, { thread, ...results.checkpoint() });
    canBeLeft = true;
  }

  async function work() {
    if (task.checkpoint) await results.addUploads();
    const { state, text, thread } = await run({
      signal,
      leave: handOver.signal,
      silenceMs: agent.timeoutSeconds * 1000,
      startedAt: task.createdAt,
      onCheckpoint,
      onProgress: (line) => watcher.onProgress?.(replaceLinksWithIds(line).slice(0, MAX_PROGRESS_CHARACTERS)),
      onPart: results.addPart,
    }).finally(results.addUploads);

    const asks = state === "input-required";
    await saveThread(services, task, asks ? thread : { contextId: thread.contextId });
    if (state !== "completed" && !asks) throw failure(agent, state, replaceLinksWithIds(text));
    await postTaskNotice(services, task, state);
    const said = [replaceLinksWithIds(text), ...results.refusals].filter(Boolean).join("\n\n");
    return { text: said, artifacts: results.artifacts(), ...(asks && { state }) };
  }

  const isLeft = () => canBeLeft && handOver.signal.aborted;
  services.background.signal.addEventListener("abort", leave);
  followedTaskIds.add(task.id);
  try {
    return await holdTask(services, task, losses, work);
  } catch (error) {
    if (isLeft()) {
      const place = task.conversationId ? "conversation" : "library";
      throw new AppError(
        "unavailable",
        `Vitrine is restarting. The task goes on, and its results arrive in the ${place}.`,
      );
    }
    if (!signal.aborted) await postTaskNotice(services, task, "failed");
    throw error;
  } finally {
    services.background.signal.removeEventListener("abort", leave);
    followedTaskIds.delete(task.id);
    await (isLeft() ? releaseTask : closeTask)(services, task);
  }
}

const endings = {
  failed: "failed",
  rejected: "declined the task",
  canceled: "cancelled the task",
  "auth-required": "asks for a sign-in of its own, which Vitrine cannot give",
} satisfies Partial<Record<TaskOutcome["state"], string>>;

function failure({ name }: AgentRow, state: keyof typeof endings, text: string) {
  return new AppError("provider_failed", `@${name} ${endings[state]}${text ? `: ${text.slice(0, 2000)}` : "."}`);
}
