import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { SendMessageRequest, type StreamResponse } from "@a2a-js/sdk";
import { A2AError, TaskNotFoundError } from "@a2a-js/sdk/errors";
import type { TaskThread } from "../../contract/agent";
import { AppError, isAppError } from "../../errors";
import type { AgentConnection } from "./connect-agent";
import { createTaskTracker, type EndState, malformed, type TaskListener, type TaskTracker } from "./task-tracker";

const POLL_INTERVAL_MS = 1000;
const MAX_FAILED_POLLS = 8;
const CANCEL_TIMEOUT_MS = 3000;

export type TaskRequest = TaskListener & {
  text: string;
  files: { id: string; url: string; fileName: string; contentType: string }[];
  data: Record<string, unknown>;
  metadata: Record<string, unknown>;
  thread: TaskThread;
  /** Aborting cancels the task. */
  signal: AbortSignal;
  /** The longest that the agent may go without news. */
  silenceMs: number;
  pollIntervalMs?: number;
};

export type TaskOutcome = { state: EndState; text: string; thread: TaskThread };

type Run = AgentConnection & {
  tracker: TaskTracker;
  signal: AbortSignal;
  onEvent(event: StreamResponse): Promise<void>;
};

/** Sends one message and follows its task to an end. Whatever happens, what the agent had returned is handed over. */
export async function runTask(connection: AgentConnection, request: TaskRequest): Promise<TaskOutcome> {
  request.signal.throwIfAborted();
  const tracker = createTaskTracker(request.thread, request);
  const halt = new AbortController();
  const silence = setTimeout(() => {
    halt.abort(new AppError("provider_failed", `it gave no news for ${request.silenceMs / 1000} seconds.`));
  }, request.silenceMs);
  // A task cannot be cancelled before the agent has named it, so an early stop waits a moment for that.
  const stop = () => setTimeout(() => halt.abort(), tracker.taskId() ? 0 : CANCEL_TIMEOUT_MS).unref();
  request.signal.addEventListener("abort", stop);

  let lastSnapshot = "";
  async function onEvent(event: StreamResponse) {
    const { payload } = event;
    const snapshot =
      payload?.$case === "task" ? JSON.stringify([payload.value.status, payload.value.artifacts?.length]) : "";
    if (!snapshot || snapshot !== lastSnapshot) silence.refresh();
    lastSnapshot = snapshot || lastSnapshot;
    await tracker.apply(event);
    if (request.signal.aborted) halt.abort();
  }

  const run = { ...connection, tracker, signal: halt.signal, onEvent };
  try {
    await send(run, toWire(request));
    const state = tracker.endState() ?? (await recover(run, request.pollIntervalMs ?? POLL_INTERVAL_MS));
    await tracker.flush(state !== "completed" && state !== "input-required");
    return { state, text: tracker.text(), thread: tracker.thread() };
  } catch (error) {
    await cancelTask(connection, tracker.taskId());
    await tracker.flush(true);
    request.signal.throwIfAborted();
    throw explain(halt.signal.aborted ? halt.signal.reason : error);
  } finally {
    clearTimeout(silence);
    request.signal.removeEventListener("abort", stop);
    halt.abort();
  }
}

/** Best effort: the task may be over, or the agent gone. */
export async function cancelTask({ client }: AgentConnection, id: string | undefined) {
  if (!id) return;
  const signal = AbortSignal.timeout(CANCEL_TIMEOUT_MS);
  await client.cancelTask({ id, tenant: "", metadata: undefined }, { signal }).catch(() => {});
}

function toWire({ text, files, data, metadata, thread }: TaskRequest) {
  const fileParts = files.map((file) => ({
    url: file.url,
    filename: file.fileName,
    mediaType: file.contentType,
    metadata: { artifact_id: file.id },
  }));
  return SendMessageRequest.fromJSON({
    message: {
      messageId: randomUUID(),
      role: "ROLE_USER",
      taskId: thread.taskId,
      contextId: thread.contextId,
      parts: [{ text }, ...fileParts, { data }],
      metadata,
    },
    // An immediate reply to an answer would be the task as it was: still asking.
    configuration: { returnImmediately: !thread.taskId },
  });
}

async function send(run: Run, message: SendMessageRequest) {
  const { client, card, signal } = run;
  if (card.streaming) return follow(run, client.sendMessageStream(message, { signal }));
  const value = await client.sendMessage(message, { signal });
  await run.onEvent({ payload: "messageId" in value ? { $case: "message", value } : { $case: "task", value } });
}

/** Reads a stream until the task ends or the stream does. It fails only if there is no task to go back to. */
async function follow({ tracker, onEvent, signal }: Run, events: AsyncGenerator<StreamResponse>) {
  for (let received = 0; ; received++) {
    const next = await events.next().catch((error) => {
      if (received === 0 || !tracker.taskId() || signal.aborted) throw error;
      return undefined;
    });
    if (!next || next.done) return;
    await onEvent(next.value);
    // A continued task is first repeated as it was, question and all.
    const isEcho = next.value.payload?.$case === "task" && tracker.endState() === "input-required";
    if (tracker.endState() && !isEcho) return;
  }
}

/** Resubscribes where it can, and polls. The task as the agent holds it has the last word, as events may be missed. */
async function recover(run: Run, intervalMs: number): Promise<EndState> {
  const { client, card, tracker, signal } = run;
  const id = tracker.taskId();
  if (!id) throw malformed();

  for (let failures = 0; ; ) {
    if (card.streaming) {
      tracker.streamDropped();
      await follow(run, client.resubscribeTask({ id, tenant: "" }, { signal })).catch((error) => {
        if (isAppError(error) && error.code !== "provider_failed") throw error;
      });
    }
    const task = await client.getTask({ id, tenant: "", historyLength: 0 }, { signal }).catch((cause) => {
      if (tracker.endState()) return undefined;
      if (cause instanceof TaskNotFoundError) {
        throw new AppError("provider_failed", "it has lost the task; it may have restarted. Try again.", { cause });
      }
      if (++failures >= MAX_FAILED_POLLS || signal.aborted) throw cause;
    });
    if (task) {
      failures = 0;
      await run.onEvent({ payload: { $case: "task", value: task } });
    }
    const state = tracker.endState();
    if (state) return state;
    await sleep(intervalMs, undefined, { signal });
  }
}

function explain(error: unknown): AppError {
  const refusal = [error, error instanceof Error && error.cause].find((entry) => entry instanceof A2AError);
  let reason = isAppError(error) ? error : malformed(error);
  if (refusal) reason = new AppError("provider_failed", refusal.message.slice(0, 500));
  const status = error instanceof Error && /^HTTP error .*?: (\d{3})/.exec(error.message)?.[1];
  if (status) reason = new AppError("provider_failed", `it answered with HTTP status ${status}.`);
  return new AppError(reason.code, `The agent's task failed: ${reason.message}`, { cause: error });
}
