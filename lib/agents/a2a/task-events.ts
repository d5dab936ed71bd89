import { setTimeout as sleep } from "node:timers/promises";
import type { SendMessageRequest, StreamResponse } from "@a2a-js/sdk";
import { TaskNotFoundError } from "@a2a-js/sdk/errors";
import { AppError, isAppError } from "../../errors";
import type { AgentConnection } from "./connect-agent";
import { type EndState, malformed, type TaskTracker } from "./task-tracker";

const POLL_INTERVAL_MS = 1000;
const MAX_FAILED_POLLS = 8;
const MAX_OUTAGE_MS = 15 * 60_000;
/** Between two polls, an ADK agent may have taken many steps, which only its history shows. */
const HISTORY_LENGTH = 50;

export type Run = AgentConnection & {
  tracker: TaskTracker;
  signal: AbortSignal;
  onEvent(event: StreamResponse): Promise<void>;
};

/** The more work a task has done, the longer its agent may be out of reach before it is given up: a tenth of its age. */
export const outageAllowanceMs = (startedAt: Date) => Math.min((Date.now() - startedAt.getTime()) / 10, MAX_OUTAGE_MS);

export async function send(run: Run, message: SendMessageRequest) {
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
export async function recover(run: Run, intervalMs = POLL_INTERVAL_MS, startedAt = new Date()): Promise<EndState> {
  const { client, card, tracker, signal } = run;
  const id = tracker.taskId();
  if (!id) throw malformed();

  for (let failures = 0, giveUpAt = 0; ; ) {
    if (card.streaming) {
      tracker.streamDropped();
      await follow(run, client.resubscribeTask({ id, tenant: "" }, { signal })).catch((error) => {
        if (isAppError(error) && error.code !== "provider_failed") throw error;
      });
    }
    const task = await client.getTask({ id, tenant: "", historyLength: HISTORY_LENGTH }, { signal }).catch((cause) => {
      if (tracker.endState()) return undefined;
      if (cause instanceof TaskNotFoundError) {
        throw new AppError("provider_failed", "it has lost the task; it may have restarted. Try again.", { cause });
      }
      if (failures++ === 0) giveUpAt = Date.now() + outageAllowanceMs(startedAt);
      if ((failures >= MAX_FAILED_POLLS && Date.now() >= giveUpAt) || signal.aborted) throw cause;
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
