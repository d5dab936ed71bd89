import { randomUUID } from "node:crypto";
import { Task, TaskArtifactUpdateEvent, TaskStatusUpdateEvent } from "@a2a-js/sdk";
import { AgentEvent, type ExecutionEventBus, type RequestContext } from "@a2a-js/sdk/server";
import type { AgentContext, AgentDefinition, AgentState } from "./agent";
import type { ArtifactFiles } from "./artifact-files";
import { artifactSenders, type PublishArtifact } from "./artifact-senders";
import { readCall } from "./read-call";
import { connectTaskClient } from "./task-client";

// Vitrine gives up on a task that has no news, and a solver may say nothing for hours.
const HEARTBEAT_MS = 60_000;

type TaskIds = { taskId: string; contextId: string };

function publishStatus(bus: ExecutionEventBus, ids: TaskIds, state: AgentState, text?: string) {
  const message = text ? { ...ids, messageId: randomUUID(), role: "ROLE_AGENT", parts: [{ text }] } : undefined;
  const wireState = `TASK_STATE_${state.toUpperCase().replace("-", "_")}`;
  const status = { state: wireState, message, timestamp: new Date().toISOString() };
  bus.publish(AgentEvent.statusUpdate(TaskStatusUpdateEvent.fromJSON({ ...ids, status })));
}

/** Runs a definition's `run` for each message, and turns what it does into A2A events. */
export function createExecutor(definition: AgentDefinition, files: ArtifactFiles) {
  const running = new Map<string, TaskIds & { controller: AbortController }>();

  async function execute({ taskId, contextId, task, userMessage }: RequestContext, bus: ExecutionEventBus) {
    const ids = { taskId, contextId };
    const controller = new AbortController();
    const { signal } = controller;
    running.set(taskId, { ...ids, controller });
    const started = Task.fromJSON({ id: taskId, contextId, status: { state: "TASK_STATE_WORKING" } });
    bus.publish(AgentEvent.task(task ? { ...task, status: started.status } : { ...started, history: [userMessage] }));

    // Results that `run` sent without waiting must be in before the task ends, and their failure must fail it.
    const sending: Promise<unknown>[] = [];
    function tracked<Input>(send: (input: Input) => Promise<string>) {
      return (input: Input) => {
        const sent = send(input);
        sent.catch(() => {});
        sending.push(sent);
        return sent;
      };
    }

    let ending: Promise<void> | undefined;
    function end(state: AgentState, message?: string) {
      ending ??= Promise.allSettled(sending).then((results) => {
        if (signal.aborted) return;
        const failure = results.find((result) => result.status === "rejected");
        if (failure && state === "completed") publishStatus(bus, ids, "failed", messageOf(failure.reason));
        else publishStatus(bus, ids, state, message);
      });
      return ending;
    }

    const report = (message?: string) => ending || signal.aborted || publishStatus(bus, ids, "working", message);
    const heartbeat = setInterval(report, HEARTBEAT_MS).unref();
    try {
      const call = readCall(userMessage, task);
      const { links: _, credential, ...input } = call;
      const vitrine = credential && (await connectTaskClient(credential, signal));
      const publish: PublishArtifact = (event) =>
        bus.publish(AgentEvent.artifactUpdate(TaskArtifactUpdateEvent.fromJSON({ ...ids, ...event })));
      const senders = artifactSenders(publish, vitrine, files);
      const context: AgentContext = {
        ...input,
        signal,
        sendJsonArtifact: tracked(senders.sendJsonArtifact),
        sendTextArtifact: tracked(senders.sendTextArtifact),
        sendFile: tracked(senders.sendFile),
        sendArtifactReference: tracked(senders.sendArtifactReference),
        getArtifactFilePath: (id) => files.pathOf(id, call, vitrine),
        async sendStatusUpdate({ state = "working", message, final }) {
          if (state !== "working" || final) return end(state === "working" ? "completed" : state, message);
          report(message);
        },
      };
      const result = await definition.run(context);
      if (!ending && typeof result === "object" && result) await context.sendJsonArtifact({ payload: result });
      await end("completed", typeof result === "string" ? result : undefined);
    } catch (error) {
      await end("failed", messageOf(error));
    } finally {
      clearInterval(heartbeat);
      if (running.get(taskId)?.controller === controller) running.delete(taskId);
    }
  }

  return {
    execute,
    async cancelTask(taskId: string, bus: ExecutionEventBus) {
      const task = running.get(taskId);
      task?.controller.abort();
      publishStatus(bus, { taskId, contextId: task?.contextId ?? "" }, "canceled");
    },
    abortAll() {
      for (const { controller } of running.values()) controller.abort();
    },
  };
}

const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
