import { getToolName, isToolUIPart } from "ai";
import type { MessageRow } from "@/db/schema/conversations";
import type { MessageParts } from "@/lib/contract/conversation";
import { sourcesOfCalls } from "./hide-private-work";
import type { ReplyChunk } from "./reply";

/** What a retry takes over from the reply that it replaces. */
export type KeptWork = Pick<MessageRow, "parts" | "artifactIds">;

export const nothingKept: KeptWork = { parts: [], artifactIds: [] };

const hasResult = (part: MessageParts[number]) => isToolUIPart(part) && part.state === "output-available";

/**
 * A reply that did not end well keeps all up to its last tool result, less the calls that gave none, so that no tool
 * does its work twice. Whoever retries a complete reply wants another, and it begins afresh.
 */
export function keptWorkOf(reply: MessageRow | undefined): KeptWork {
  if (!reply || reply.status === "complete" || !reply.parts.some(hasResult)) return nothingKept;
  const last = reply.parts.findLastIndex(hasResult);
  const done = reply.parts.filter((part, index) => index <= last || part.type === "data-sources");
  return { parts: done.filter((part) => !isToolUIPart(part) || hasResult(part)), artifactIds: reply.artifactIds };
}

function chunksOfPart(part: MessageParts[number], id: string): ReplyChunk[] {
  if (part.type === "step-start") return [{ type: "start-step" }];
  if (part.type === "text" || part.type === "reasoning") {
    const { type, text: delta, providerMetadata } = part;
    return [
      { type: `${type}-start`, id, providerMetadata },
      { type: `${type}-delta`, id, delta },
      { type: `${type}-end`, id },
    ];
  }
  if (!isToolUIPart(part)) return part.type.startsWith("data-") ? [part as ReplyChunk] : [];
  const { toolCallId, input, output, callProviderMetadata: providerMetadata } = part;
  return [
    { type: "tool-input-available", toolCallId, toolName: getToolName(part), input, providerMetadata },
    { type: "tool-output-available", toolCallId, output },
  ];
}

/** The chunks that put kept work at the start of the new reply. Sources come first, as they decide who gets the rest. */
export function chunksOfKeptWork({ parts, artifactIds }: KeptWork): ReplyChunk[] {
  if (parts.length === 0) return [];
  return [
    ...[...sourcesOfCalls(parts)].map(
      ([toolCallId, artifactIds]): ReplyChunk => ({ type: "data-sources", data: { toolCallId, artifactIds } }),
    ),
    ...parts.flatMap((part, index) => (part.type === "data-sources" ? [] : chunksOfPart(part, `kept-${index}`))),
    ...artifactIds.map((id): ReplyChunk => ({ type: "data-artifact", data: { id }, transient: true })),
    { type: "finish-step" },
  ];
}
