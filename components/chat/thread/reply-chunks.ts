import type { UIMessageChunk } from "ai";
import type { ChatData, Message, MessageParts, ReplyMetadata } from "@/lib/contract/conversation";

export type ReplyChunk = UIMessageChunk<ReplyMetadata, ChatData>;
type Part = MessageParts[number];

function appendText(parts: MessageParts, type: "text" | "reasoning", delta: string): MessageParts {
  const position = parts.findLastIndex((part) => part.type === type);
  const part = parts[position];
  if (part?.type !== type) return [...parts, { type, text: delta }];
  return parts.with(position, { ...part, text: part.text + delta });
}

function updateCall(parts: MessageParts, toolCallId: string, changes: object): MessageParts {
  // Some servers number their calls afresh in each step, so an id is looked for only in the latest.
  const position = parts.findLastIndex(
    (part) => part.type === "step-start" || ("toolCallId" in part && part.toolCallId === toolCallId),
  );
  const part = parts[position];
  if (!part || part.type === "step-start") return [...parts, { toolCallId, ...changes } as Part];
  return parts.with(position, { ...part, ...changes });
}

function applyToParts(parts: MessageParts, chunk: ReplyChunk): MessageParts {
  switch (chunk.type) {
    case "start-step":
      return [...parts, { type: "step-start" }];
    case "text-start":
      return [...parts, { type: "text", text: "" }];
    case "reasoning-start":
      return [...parts, { type: "reasoning", text: "" }];
    case "text-delta":
      return appendText(parts, "text", chunk.delta);
    case "reasoning-delta":
      return appendText(parts, "reasoning", chunk.delta);
    case "tool-input-start":
      return updateCall(parts, chunk.toolCallId, { type: `tool-${chunk.toolName}`, state: "input-streaming" });
    case "tool-input-available":
      return updateCall(parts, chunk.toolCallId, {
        ...chunk,
        type: `tool-${chunk.toolName}`,
        state: "input-available",
      });
    case "tool-input-error":
      return updateCall(parts, chunk.toolCallId, { ...chunk, type: `tool-${chunk.toolName}`, state: "output-error" });
    case "tool-output-available":
      return updateCall(parts, chunk.toolCallId, { state: "output-available", output: chunk.output });
    case "tool-output-error":
      return updateCall(parts, chunk.toolCallId, { state: "output-error", errorText: chunk.errorText });
    case "data-progress":
    case "data-notice":
    case "data-summary":
    case "data-waiting":
      return [...parts, chunk];
    default:
      return parts;
  }
}

/**
 * Folds one chunk of the AI SDK's UI message stream into a reply. The SDK's own reader would add 50 KB and a schema
 * compiler to the page.
 */
export function applyChunk(before: Message, chunk: ReplyChunk): Message {
  const reply = before.parts.at(-1)?.type === "data-waiting" ? { ...before, parts: before.parts.slice(0, -1) } : before;
  switch (chunk.type) {
    case "start":
      return { ...reply, id: chunk.messageId ?? reply.id, parts: [] };
    case "error":
      return { ...reply, error: { code: "failed", message: chunk.errorText } };
    case "data-usage":
      return { ...reply, usage: chunk.data };
    case "abort":
      return { ...reply, status: "stopped" };
    case "finish": {
      const { status = reply.error ? "failed" : "complete", error = reply.error } = chunk.messageMetadata ?? {};
      return { ...reply, status, error };
    }
    default:
      return { ...reply, parts: applyToParts(reply.parts, chunk) };
  }
}
