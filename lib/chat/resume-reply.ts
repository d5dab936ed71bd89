import { isToolUIPart } from "ai";
import type { RevivedTask } from "@/lib/agents/resume-task";
import { describeError } from "@/lib/errors";
import { requireModel } from "@/lib/models/list-models";
import { resumedAgentTool } from "@/lib/tools/outside/agent-tool";
import { askModel } from "./ask-model";
import { callTool, writeText } from "./call-tool";
import { partsOf } from "./finish-reply";
import type { Reply, ReplyChunk } from "./reply";

const CUT_OFF = "The server stopped before this had finished.";

/** Follows one task in the call that began it. An agent repeats its last status, and the trail has that already. */
async function finishCall(reply: Reply, task: RevivedTask, saved: ReplyChunk[]) {
  const tool = resumedAgentTool(task);
  const toolCallId = task.toolCallId ?? task.id;
  const shown = new Set(saved.map((chunk) => JSON.stringify(chunk)));
  const write = (chunk: ReplyChunk) => void (shown.has(JSON.stringify(chunk)) || reply.write(chunk));
  // The last moments of the process that died were not saved.
  if (!saved.some((chunk) => chunk.type === "tool-input-available" && chunk.toolCallId === toolCallId)) {
    reply.write({ type: "tool-input-available", toolCallId, toolName: tool.name, input: {} });
  }
  try {
    const output = await callTool({ ...reply, write }, tool, { toolCallId, input: {}, caller: "person" });
    reply.write({ type: "tool-output-available", toolCallId, output });
    return { toolCallId, text: tool.replyText?.(output) };
  } catch (error) {
    reply.write({ type: "tool-output-error", toolCallId, errorText: describeError(error).message });
    return { toolCallId, error };
  }
}

/** Goes on with a reply whose process ended while it waited for agents: their results, then the model's answer. */
export async function resumeReply(reply: Reply, tasks: RevivedTask[], saved: ReplyChunk[]) {
  const chunks = [...saved];
  function write(chunk: ReplyChunk) {
    chunks.push(chunk);
    reply.write(chunk);
  }
  const start = saved.find((chunk) => chunk.type === "start");
  if (!start) write({ type: "start", messageId: reply.messageId });

  const resumedIds = tasks.map(({ toolCallId }) => toolCallId);
  const step = saved.slice(saved.findLastIndex(({ type }) => type === "start-step") + 1);
  for (const part of await partsOf(step)) {
    const isOpen = isToolUIPart(part) && part.state === "output-error" && !resumedIds.includes(part.toolCallId);
    if (isOpen && !step.some((chunk) => chunk.type === "tool-output-error" && chunk.toolCallId === part.toolCallId)) {
      write({ type: "tool-output-error", toolCallId: part.toolCallId, errorText: CUT_OFF });
    }
  }

  const outcomes = await Promise.all(tasks.map((task) => finishCall({ ...reply, write }, task, saved)));
  const model = start?.messageMetadata?.model;
  if (!model) for (const { toolCallId, text } of outcomes) writeText(reply, toolCallId, text);
  write({ type: "finish-step" });
  reply.signal.throwIfAborted();
  if (model) return askModel(reply, await requireModel(reply.services, "chat", model.id), await partsOf(chunks));
  const failed = outcomes.find(({ error }) => error);
  if (failed) throw failed.error;
}
