import { requireArtifact } from "@/lib/artifacts/access";
import { captureArtifact } from "@/lib/artifacts/capture-artifact";
import { requireScope } from "@/lib/auth/principal";
import { AppError } from "@/lib/errors";
import { consumeRateLimit } from "@/lib/platform/rate-limit";
import type { Tool, ToolCall, ToolContext, ToolResult } from "./define-tool";
import { parseToolInput } from "./parse-tool-input";

const callLimit = { limit: 1200, windowSeconds: 60, what: "tool calls" };

export function createToolContext(producer: string, call: ToolCall): ToolContext {
  const { services, principal, conversation } = call;
  const inputIds: string[] = [];
  return {
    ...call,
    async input(reference, action = "read") {
      const artifact = await requireArtifact(services, principal, reference, action);
      inputIds.push(artifact.id);
      call.onRead?.(artifact);
      return artifact;
    },
    async save(fields) {
      requireScope(principal, "write");
      const artifact = await captureArtifact(services, {
        origin: "generated",
        producerAgentId: producer,
        derivedFrom: inputIds,
        ...fields,
        ownerId: principal.userId,
        conversationId: conversation?.id,
      });
      call.onSaved?.(artifact);
      return artifact;
    },
  };
}

/** What a tool would draw, under the same checks as a run. */
export async function previewTool(tool: Tool, input: unknown, call: ToolCall) {
  const { preview } = tool;
  if (!preview) throw new AppError("not_found", `The tool ${tool.name} has no preview.`);
  const parsed = parseToolInput(tool, input);
  await consumeRateLimit(call.services, { ...callLimit, key: `tools:${call.principal.userId}` });
  return call.services.workers.forUser(call.principal.userId, () =>
    preview(parsed, createToolContext(tool.name, call)),
  );
}

/** The one way to run a tool, whoever calls it. */
export async function runTool(tool: Tool, input: unknown, call: ToolCall): Promise<ToolResult> {
  requireScope(call.principal, "tools");
  const parsed = parseToolInput(tool, input);
  await consumeRateLimit(call.services, { ...callLimit, key: `tools:${call.principal.userId}` });
  const record = call.services.metrics.toolSeconds.startTimer({ tool: tool.name, outcome: "failed" });
  try {
    const result = await call.services.workers.forUser(call.principal.userId, () =>
      tool.run(parsed, createToolContext(tool.name, call)),
    );
    record({ outcome: "done" });
    return result;
  } catch (error) {
    record();
    throw error;
  }
}
