import type { StreamResponse } from "@a2a-js/sdk";
import { A2AError } from "@a2a-js/sdk/errors";
import type { TaskThread } from "../../contract/agent";
import { AppError, isAppError } from "../../errors";
import type { AgentConnection } from "./connect-agent";
import { type Run, recover, send } from "./task-events";
import { createTaskTracker, type EndState, malformed, type TaskListener } from "./task-tracker";
import { type TaskMessage, toWire } from "./to-wire";

const CANCEL_TIMEOUT_MS = 3000;

export type TaskFollowing = TaskListener & {
  thread: TaskThread;
  /** Aborting cancels the task. */
  signal: AbortSignal;
  /** Aborting stops following the task, and lets it run on. */
  leave?: AbortSignal;
  /** The longest that the agent may go without news. */
  silenceMs: number;
  pollIntervalMs?: number;
  startedAt?: Date;
  /** Hears of each change in what `rejoinTask` would need. */
  onCheckpoint?(thread: TaskThread): Promise<void>;
};

export type TaskOutcome = { state: EndState; text: string; thread: TaskThread };

/** Sends one message and follows its task to an end. Whatever happens, what the agent had returned is handed over. */
export async function runTask(connection: AgentConnection, request: TaskFollowing & TaskMessage) {
  request.signal.throwIfAborted();
  return track(connection, request, (run) => send(run, toWire(request)));
}

/** Follows a task that another process began. What its thread says was delivered is not handed over again. */
export const rejoinTask = (connection: AgentConnection, following: TaskFollowing) =>
  track(connection, following, async () => following.signal.throwIfAborted());

async function track(
  connection: AgentConnection,
  request: TaskFollowing,
  begin: (run: Run) => Promise<void>,
): Promise<TaskOutcome> {
  const tracker = createTaskTracker(request.thread, request);
  const halt = new AbortController();
  const silence = setTimeout(() => {
    halt.abort(new AppError("provider_failed", `it gave no news for ${request.silenceMs / 1000} seconds.`));
  }, request.silenceMs);
  // A task cannot be cancelled before the agent has named it, so an early stop waits a moment for that.
  const stop = () => setTimeout(() => halt.abort(), tracker.taskId() ? 0 : CANCEL_TIMEOUT_MS).unref();
  request.signal.addEventListener("abort", stop);

  let lastCheckpoint = "";
  async function checkpoint() {
    const thread = JSON.stringify(tracker.thread());
    if (!tracker.taskId() || thread === lastCheckpoint) return;
    lastCheckpoint = thread;
    await request.onCheckpoint?.(tracker.thread());
  }

  let lastSnapshot = "";
  async function onEvent(event: StreamResponse) {
    const { payload } = event;
    const snapshot =
      payload?.$case === "task" ? JSON.stringify([payload.value.status, payload.value.artifacts?.length]) : "";
    if (!snapshot || snapshot !== lastSnapshot) silence.refresh();
    lastSnapshot = snapshot || lastSnapshot;
    await tracker.apply(event);
    await checkpoint();
    if (request.signal.aborted) halt.abort();
  }

  const run = { ...connection, tracker, signal: AbortSignal.any([halt.signal, request.leave ?? halt.signal]), onEvent };
  try {
    await begin(run);
    const state = tracker.endState() ?? (await recover(run, request.pollIntervalMs, request.startedAt));
    await tracker.flush(state !== "completed" && state !== "input-required");
    return { state, text: tracker.text(), thread: tracker.thread() };
  } catch (error) {
    if (request.leave?.aborted && lastCheckpoint) {
      // The agent may be restarted along with Vitrine, and forget what it had sent.
      await tracker.flushWhole();
      await checkpoint();
      throw error;
    }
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

function explain(error: unknown): AppError {
  const refusal = [error, error instanceof Error && error.cause].find((entry) => entry instanceof A2AError);
  let reason = isAppError(error) ? error : malformed(error);
  if (refusal) reason = new AppError("provider_failed", refusal.message.slice(0, 500));
  const status = error instanceof Error && /^HTTP error .*?: (\d{3})/.exec(error.message)?.[1];
  if (status) reason = new AppError("provider_failed", `it answered with HTTP status ${status}.`);
  return new AppError(reason.code, `The agent's task failed: ${reason.message}`, { cause: error });
}
