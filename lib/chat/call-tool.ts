import { randomUUID } from "node:crypto";
import { replaceLinksWithIds } from "@/lib/artifacts/links/link-text";
import { AppError, describeError, isAppError } from "@/lib/errors";
import type { Tool, ToolCall } from "@/lib/tools/define-tool";
import { runTool } from "@/lib/tools/run-tool";
import { toStoredOutput } from "@/lib/tools/tool-output";
import type { Reply } from "./reply";

const MAX_TRAIL_LINES = 500;
const MAX_LINE_CHARACTERS = 2000;

type Call = Pick<ToolCall, "caller" | "showImage"> & { toolCallId: string; input: unknown };

/** Runs a tool inside a reply, which gets its trail and its files. It fails only with an error fit to be shown. */
export async function callTool(reply: Reply, tool: Tool, { toolCallId, input, ...call }: Call) {
  const { services, principal, conversation, messageId, handOver, signal, write } = reply;
  const attach = ({ id }: { id: string }) => write({ type: "data-artifact", data: { id }, transient: true });
  const read = new Set<string>();
  /** Comes before whatever the call says, so that a reader's stream can withhold that. */
  const tellSources = () => {
    if (read.size > 0) write({ type: "data-sources", data: { toolCallId, artifactIds: [...read] } });
    read.clear();
  };
  let lines = 0;
  const progress = (line: string) => {
    tellSources();
    const message = replaceLinksWithIds(line).slice(0, MAX_LINE_CHARACTERS);
    if (++lines <= MAX_TRAIL_LINES) write({ type: "data-progress", data: { toolCallId, message } });
  };
  try {
    const result = await runTool(tool, input, {
      services,
      principal,
      conversation,
      signal,
      progress,
      onRead: ({ id }) => read.add(id),
      onSaved: attach,
      inReply: { messageId, toolCallId, handOver },
      ...call,
    });
    if (!tool.readOnly) result.artifacts?.forEach(attach);
    return toStoredOutput(result);
  } catch (error) {
    if (signal.aborted) throw new AppError("conflict", "Stopped before it finished.");
    if (!isAppError(error)) services.log.error({ err: error, tool: tool.name }, "A tool failed");
    const { code, message } = describeError(error);
    throw new AppError(code, replaceLinksWithIds(message));
  } finally {
    tellSources();
  }
}

export function writeText({ write }: Reply, id: string, text: string | undefined) {
  if (!text) return;
  write({ type: "text-start", id });
  write({ type: "text-delta", id, delta: text });
  write({ type: "text-end", id });
}

/** A slash command: the reply is one call of the tool, and fails with it. */
export async function runCommand(reply: Reply, tool: Tool, input: unknown) {
  const toolCallId = `call_${randomUUID().replaceAll("-", "")}`;
  reply.write({ type: "start-step" });
  reply.write({ type: "tool-input-available", toolCallId, toolName: tool.name, input });
  try {
    const output = await callTool(reply, tool, { toolCallId, input, caller: "person" });
    reply.write({ type: "tool-output-available", toolCallId, output });
    writeText(reply, toolCallId, tool.replyText?.(output));
  } catch (error) {
    reply.write({ type: "tool-output-error", toolCallId, errorText: describeError(error).message });
    throw error;
  } finally {
    reply.write({ type: "finish-step" });
  }
}
