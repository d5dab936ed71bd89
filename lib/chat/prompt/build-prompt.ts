import { convertToModelMessages, getToolName, isToolUIPart, type JSONValue, type ModelMessage } from "ai";
import { and, desc, ne } from "drizzle-orm";
import { messages } from "@/db/schema/conversations";
import { findVisibleArtifacts } from "@/lib/artifacts/access";
import type { MessageParts } from "@/lib/contract/conversation";
import type { ConfiguredModel } from "@/lib/models/list-models";
import type { Tool } from "@/lib/tools/define-tool";
import { inputJsonSchemaOf } from "@/lib/tools/list-tools";
import { inThread, textOf } from "../message-rows";
import type { Reply } from "../reply";
import { withActionOutcomes } from "./action-outcomes";
import { attachmentParts, MAX_IMAGES } from "./attachments";
import { estimateTokens } from "./estimate-tokens";
import { buildInstructions } from "./instructions";

const MAX_MESSAGES = 400;
const MAX_OUTPUT_CHARACTERS = 60_000;
/** The rest of the context is left for the answer and this turn's tool results. */
const PROMPT_SHARE = 0.75;
const CATALOG_SHARE = 0.15;
const ATTACHMENT_LABEL_TOKENS = 40;

/** A tool's result as the model gets it: whole, or cut to about a sixth of its context. */
export function boundedOutput(output: unknown, { contextTokens }: ConfiguredModel) {
  const maxCharacters = Math.min(MAX_OUTPUT_CHARACTERS, Math.round((contextTokens ?? 128_000) * 0.6));
  const text = JSON.stringify(output);
  if (text.length <= maxCharacters) return { type: "json" as const, value: output as JSONValue };
  const note = `[Cut after ${maxCharacters} of ${text.length} characters. Ask for a smaller part.]`;
  return { type: "text" as const, value: `${text.slice(0, maxCharacters).toWellFormed()}\n${note}` };
}

/** What a later turn needs of a reply. A model without tools gets their calls as text. */
function replayable(parts: MessageParts, model: ConfiguredModel, hasTools: boolean): MessageParts {
  return parts.flatMap((part): MessageParts => {
    if (part.type === "step-start" || (part.type === "text" && part.text.trim())) return [part];
    if (!isToolUIPart(part)) return [];
    const output = part.state === "output-available" ? boundedOutput(part.output, model).value : undefined;
    const input = typeof part.input === "object" && part.input ? part.input : {};
    if (hasTools) return [{ ...part, input, output } as MessageParts[number]];
    return [{ type: "text", text: `[${getToolName(part)} gave: ${JSON.stringify(output ?? part.errorText)}]` }];
  });
}

async function recentMessages({ services, conversation }: Reply) {
  return services.db
    .select({ role: messages.role, parts: messages.parts, artifactIds: messages.artifactIds })
    .from(messages)
    .where(and(inThread(conversation.id), ne(messages.status, "streaming")))
    .orderBy(desc(messages.position))
    .limit(MAX_MESSAGES);
}

/** The instructions and the newest whole turns that fit the model. The last message always goes. */
export async function buildPrompt(reply: Reply, model: ConfiguredModel, tools: Tool[]) {
  const [instructions, rows] = await Promise.all([
    buildInstructions(reply, (model.contextTokens ?? 128_000) * CATALOG_SHARE),
    recentMessages(reply).then((stored) => withActionOutcomes(reply, stored)),
  ]);
  const toolText = JSON.stringify(tools.map((tool) => [tool.description, inputJsonSchemaOf(tool)]));
  const allowance = {
    tokens: (model.contextTokens ?? 128_000) * PROMPT_SHARE - estimateTokens(instructions + toolText),
    images: model.capabilities.includes("vision") ? MAX_IMAGES : 0,
  };
  const attachedIds = rows.flatMap((row) => (row.role === "user" ? row.artifactIds : []));
  const attached = new Map(
    (await findVisibleArtifacts(reply.services, reply.principal, attachedIds)).map((row) => [row.id, row]),
  );

  const history: ModelMessage[] = [];
  let replies: ModelMessage[] = [];
  for (const row of rows) {
    const parts = row.role === "user" ? row.parts : replayable(row.parts, model, tools.length > 0);
    allowance.tokens -= estimateTokens(JSON.stringify(parts)) + row.artifactIds.length * ATTACHMENT_LABEL_TOKENS;
    if (allowance.tokens < 0 && history.length > 0) break;
    if (row.role === "assistant") {
      replies = [...(await convertToModelMessages([{ role: "assistant", parts }])), ...replies];
      continue;
    }
    const text = textOf(parts);
    const files = [];
    for (const artifact of row.artifactIds.flatMap((id) => attached.get(id) ?? []))
      files.push(...(await attachmentParts(reply, artifact, allowance)));
    const content =
      files.length > 0 ? [...files, ...(text ? [{ type: "text" as const, text }] : [])] : text || "(no text)";
    history.unshift({ role: "user", content }, ...replies.splice(0));
  }
  return { instructions, messages: history };
}
