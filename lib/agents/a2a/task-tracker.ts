import { randomUUID } from "node:crypto";
import { Artifact, type Message, type StreamResponse, type Task, TaskState, type TaskStatus } from "@a2a-js/sdk";
import type { TaskThread } from "../../contract/agent";
import { AppError } from "../../errors";
import { createArtifactAssembler } from "./artifact-assembler";
import type { ReturnedPart } from "./returned-part";

const MAX_TEXT_CHARACTERS = 100_000;

export type EndState = "completed" | "failed" | "canceled" | "rejected" | "input-required" | "auth-required";

const endStates: Partial<Record<TaskState, EndState>> = {
  [TaskState.TASK_STATE_COMPLETED]: "completed",
  [TaskState.TASK_STATE_FAILED]: "failed",
  [TaskState.TASK_STATE_CANCELED]: "canceled",
  [TaskState.TASK_STATE_REJECTED]: "rejected",
  [TaskState.TASK_STATE_INPUT_REQUIRED]: "input-required",
  [TaskState.TASK_STATE_AUTH_REQUIRED]: "auth-required",
};

export type TaskListener = {
  onProgress(message: string): void | Promise<void>;
  onPart(part: ReturnedPart): Promise<void>;
};

export type TaskTracker = ReturnType<typeof createTaskTracker>;

/** Folds a task's events and snapshots into its state, and tells the listener what is new. */
export function createTaskTracker(thread: TaskThread, listener: TaskListener) {
  const assembler = createArtifactAssembler(thread.delivered);
  let { taskId, contextId } = thread;
  let endState: EndState | undefined;
  let text = "";
  let lastProgress = "";

  async function handOver(parts: ReturnedPart[]) {
    for (const part of parts) await listener.onPart(part);
  }

  /** A message's text is the agent speaking; its other parts are results. */
  async function readMessage(message: Message | undefined) {
    const parts = message?.parts ?? [];
    const results = parts.filter((part) => part.content?.$case !== "text");
    if (message && results.length > 0) {
      const details = Artifact.fromJSON({ artifactId: `message:${message.messageId}`, metadata: message.metadata });
      await handOver(assembler.update({ ...details, parts: results }, { append: false, lastChunk: true }));
    }
    const lines = parts.flatMap(({ content }) => (content?.$case === "text" ? content.value : []));
    return lines.join("\n").slice(0, MAX_TEXT_CHARACTERS);
  }

  async function applyStatus(status: TaskStatus | undefined) {
    if (!status || status.state === TaskState.UNRECOGNIZED) throw malformed();
    endState = endStates[status.state];
    const said = await readMessage(status.message);
    text = endState ? said : "";
    if (endState || !said || said === lastProgress) return;
    lastProgress = said;
    await listener.onProgress(said);
  }

  async function applyTask(task: Task) {
    if (!task.id) throw malformed();
    taskId = task.id;
    contextId = task.contextId || contextId;
    for (const artifact of task.artifacts ?? []) assembler.snapshot(artifact);
    await applyStatus(task.status);
  }

  async function apply({ payload }: StreamResponse) {
    if (!payload) throw malformed();
    if (payload.$case === "task") return applyTask(payload.value);
    contextId = payload.value.contextId || contextId;
    if (payload.$case === "message") {
      text = await readMessage(payload.value);
      endState = "completed";
      return;
    }
    taskId = payload.value.taskId || taskId;
    if (payload.$case === "statusUpdate") return applyStatus(payload.value.status);
    const { artifact } = payload.value;
    if (!artifact) throw malformed();
    endState = undefined;
    await handOver(assembler.update({ ...artifact, artifactId: artifact.artifactId || randomUUID() }, payload.value));
  }

  return {
    apply,
    streamDropped: assembler.streamDropped,
    flush: (cutShort: boolean) => handOver(assembler.flush(cutShort)),
    taskId: () => taskId,
    endState: () => endState,
    text: () => text,
    thread: (): TaskThread => ({ taskId, contextId, delivered: assembler.fingerprints() }),
  };
}

export const malformed = (cause?: unknown) =>
  new AppError("provider_failed", "its answer is not valid A2A.", { cause });
