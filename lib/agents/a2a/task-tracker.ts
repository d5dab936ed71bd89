import { randomUUID } from "node:crypto";
import { Artifact, type Message, Role, type StreamResponse, type Task, TaskState, type TaskStatus } from "@a2a-js/sdk";
import type { TaskThread } from "../../contract/agent";
import { AppError } from "../../errors";
import { createAdkReader, isFromAdk } from "./adk-reader";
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

  async function showProgress(line: string) {
    if (!line || line === lastProgress) return;
    lastProgress = line;
    await listener.onProgress(line);
  }

  const takeWhole = (artifact: Artifact) => handOver(assembler.update(artifact, { append: false, lastChunk: true }));
  let adk: ReturnType<typeof createAdkReader> | undefined;
  function noticeAdk(...holders: Parameters<typeof isFromAdk>) {
    if (isFromAdk(...holders)) adk ??= createAdkReader({ progress: showProgress, result: takeWhole });
  }

  /** A message's text is the agent speaking; its other parts are results. */
  async function readMessage(message: Message | undefined) {
    // Some agents repeat the caller's message, files and catalog included, in their first status.
    if (!message || message.role === Role.ROLE_USER) return "";
    const { parts } = message;
    noticeAdk(message, ...parts);
    if (adk) return adk.readMessage(message).then(() => "");
    const results = parts.filter((part) => part.content?.$case !== "text");
    if (results.length > 0) {
      const details = Artifact.fromJSON({ artifactId: `message:${message.messageId}`, metadata: message.metadata });
      await takeWhole({ ...details, parts: results });
    }
    const lines = parts.flatMap(({ content }) => (content?.$case === "text" ? content.value : []));
    return lines.join("\n").slice(0, MAX_TEXT_CHARACTERS);
  }

  async function applyStatus(status: TaskStatus | undefined) {
    if (!status || status.state === TaskState.UNRECOGNIZED) throw malformed();
    endState = endStates[status.state];
    const said = await readMessage(status.message);
    text = endState ? said : "";
    if (!endState) await showProgress(said);
  }

  /** An ADK agent's artifact without a name is its answer, with any files that came with it. */
  const takeArtifact = (artifact: Artifact, asResult: () => unknown, append = false) =>
    adk && !artifact.name ? adk.readArtifact(artifact, append) : asResult();

  async function applyTask(task: Task) {
    if (!task.id) throw malformed();
    taskId = task.id;
    contextId = task.contextId || contextId;
    const { history = [], artifacts = [] } = task;
    noticeAdk(...[...history, ...artifacts].flatMap((holder) => [holder, ...holder.parts]));
    await adk?.readHistory(history);
    for (const artifact of artifacts) await takeArtifact(artifact, () => assembler.snapshot(artifact));
    await applyStatus(task.status);
  }

  async function apply({ payload }: StreamResponse) {
    if (!payload) throw malformed();
    noticeAdk(payload.value);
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
    const identified = { ...artifact, artifactId: artifact.artifactId || randomUUID() };
    await takeArtifact(artifact, () => handOver(assembler.update(identified, payload.value)), payload.value.append);
  }

  return {
    apply,
    streamDropped: assembler.streamDropped,
    flush: (cutShort: boolean) => handOver(assembler.flush(cutShort)),
    flushWhole: () => handOver(assembler.flushWhole()),
    taskId: () => taskId,
    endState: () => endState,
    text: () => adk?.answer().slice(0, MAX_TEXT_CHARACTERS) ?? text,
    thread: (): TaskThread => ({ taskId, contextId, delivered: assembler.fingerprints() }),
  };
}

export const malformed = (cause?: unknown) =>
  new AppError("provider_failed", "its answer is not valid A2A.", { cause });
