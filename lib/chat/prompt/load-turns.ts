import { getToolName, isToolUIPart, type JSONValue, type ToolResultPart } from "ai";
import { and, desc, ne } from "drizzle-orm";
import { messages } from "@/db/schema/conversations";
import { findVisibleArtifacts } from "@/lib/artifacts/access";
import type { ChatData, MessageParts } from "@/lib/contract/conversation";
import type { ChatModel } from "@/lib/models/reach-model";
import { splitThoughts } from "@/lib/models/wire/leading-thoughts";
import { portableCallId, wantsReasoningBack } from "@/lib/models/wire/provider-messages";
import type { Step, Turn } from "@/lib/models/wire/turn";
import { hidePrivateWork, sourcesOfCalls } from "../hide-private-work";
import { inThread, textOfParts } from "../message-rows";
import type { Reply } from "../reply";
import { withActionOutcomes } from "./action-outcomes";
import { attachmentParts, MAX_IMAGES } from "./attachments";
import { clipText } from "./clip";

const MAX_MESSAGES = 1000;
const TOLD_RESULT_TOKENS = 600;
const SESSION_OPENING = "(An agent worked in this session through the API. Its calls follow.)";

export type Summary = ChatData["summary"];
type Replay = { model: ChatModel; hasTools: boolean };

/** A stored reply's steps. A model without tools gets the results of calls as text. */
function stepsOf(parts: MessageParts, position: number, { model, hasTools }: Replay): Step[] {
  const steps: Step[] = [];
  const sources = sourcesOfCalls(parts);
  for (const [index, part] of parts.entries()) {
    if (part.type === "step-start" || steps.length === 0) steps.push({ content: [], results: [] });
    const step = steps.at(-1) as Step;
    const { content, results } = step;
    if (part.type === "text") content.push({ type: "text", text: splitThoughts(part.text).answer });
    if (part.type === "reasoning" && wantsReasoningBack(model)) content.push({ type: "reasoning", text: part.text });
    if (!isToolUIPart(part)) continue;
    if (!hasTools || sources.get(part.toolCallId)?.length) step.resultsFrom ??= content.length;
    // A model can call a name that no provider takes back.
    const toolName =
      getToolName(part)
        .replace(/[^\w-]/g, "_")
        .slice(0, 64) || "unnamed";
    const output: ToolResultPart["output"] =
      part.state === "output-available"
        ? { type: "json", value: (part.output ?? {}) as JSONValue }
        : { type: "error-text", value: part.errorText || "Stopped before it finished." };
    if (hasTools) {
      const call = { toolName, toolCallId: portableCallId(position, index) };
      const isObject = typeof part.input === "object" && part.input && !Array.isArray(part.input);
      content.push({ type: "tool-call", ...call, input: isObject ? part.input : {} });
      results.push({ type: "tool-result", ...call, output });
    } else {
      const told = clipText(JSON.stringify(output.value), TOLD_RESULT_TOKENS);
      content.push({ type: "text", text: `[${toolName} gave: ${told}]` });
    }
  }
  return steps;
}

/** Newest first, as the person who asks may see them. Before them comes `kept`, which another member may have begun. */
async function recentMessages(reply: Reply, kept: MessageParts) {
  const { position, role, parts, artifactIds, error } = messages;
  const rows = await reply.services.db
    .select({ position, role, parts, artifactIds, error })
    .from(messages)
    .where(and(inThread(reply.conversation.id), ne(messages.status, "streaming")))
    .orderBy(desc(position))
    .limit(MAX_MESSAGES);
  const begun = { position: 0, role: "assistant" as const, parts: kept, artifactIds: [], error: null };
  const [own, ...earlier] = await hidePrivateWork(reply.services, reply.principal, [begun, ...rows]);
  return { kept: own?.parts ?? [], rows: await withActionOutcomes(reply, earlier) };
}

type Options = Replay & {
  /** What a failed reply had done, from which this one goes on. */
  kept: MessageParts;
  /** For the contents of attachments. The newest message spends it first. */
  attachmentTokens: number;
};

/** The conversation so far, and the latest summary of its start. `isPartial`: it has still older messages. */
export async function loadTurns(reply: Reply, { kept: begun, attachmentTokens, ...replay }: Options) {
  const { kept, rows } = await recentMessages(reply, begun);
  const attachedIds = rows.flatMap((row) => (row.role === "user" ? row.artifactIds : []));
  const visible = await findVisibleArtifacts(reply.services, reply.principal, attachedIds);
  const attached = new Map(visible.map((artifact) => [artifact.id, artifact]));
  const allowance = {
    hasTools: replay.hasTools,
    tokens: attachmentTokens,
    images: replay.model.capabilities.includes("vision") ? MAX_IMAGES : 0,
  };

  const turns: Turn[] = [];
  let steps = stepsOf(kept, 0, replay);
  let position: number | undefined;
  for (const row of rows) {
    position ??= row.position;
    if (row.role === "assistant") {
      steps = [...stepsOf(row.parts, row.position, replay), ...steps];
      continue;
    }
    const files = [];
    for (const artifact of row.artifactIds.flatMap((id) => attached.get(id) ?? []))
      files.push(await attachmentParts(reply, artifact, allowance));
    turns.push({ position, question: textOfParts(row.parts), files, steps });
    [steps, position] = [[], undefined];
  }
  if (position !== undefined) turns.push({ position, question: SESSION_OPENING, files: [], steps });

  const parts = [kept, ...rows.map((row) => row.parts)].flatMap((own) => own.toReversed());
  const summary: Summary | undefined = parts.find((part) => part.type === "data-summary")?.data;
  const notices = parts.flatMap((part) => (part.type === "data-notice" ? part.data.message : []));
  return { turns: turns.reverse(), summary, notices, isPartial: rows.length === MAX_MESSAGES };
}
