import { recordAudit } from "@/lib/auth/audit";
import { readFailure } from "@/lib/models/provider-failure";
import { type ChatModel, windowOf } from "@/lib/models/reach-model";
import { refusalOf } from "@/lib/models/wire/refusal";
import { isAdded } from "./prompt/offer-tools";
import type { Reply } from "./reply";

const MIN_WINDOW_TOKENS = 1500;
const MAX_TOKEN_SCALE = 4;
/** Templates add a fixed amount, which would distort the ratio for a short prompt. */
const MIN_MEASURED_TOKENS = 800;

/** The window in estimated tokens. */
export const usableWindow = (model: ChatModel) => Math.floor(windowOf(model) / model.lessons.tokenScale);

/** Corrects later estimates by what the provider counted: upwards at once, and back down slowly. */
export function learnFromUsage({ lessons }: ChatModel, estimatedTokens: number, countedTokens = 0) {
  if (estimatedTokens < MIN_MEASURED_TOKENS) return;
  const ratio = Math.min(MAX_TOKEN_SCALE, countedTokens / estimatedTokens);
  if (ratio > lessons.tokenScale) lessons.tokenScale = ratio * 1.05;
  else if (ratio < lessons.tokenScale * 0.75) lessons.tokenScale = Math.max(1, lessons.tokenScale * 0.9);
}

export type Refused = { error: unknown; tokens: number; toolNames: string[] };

/** Changes what is known of the model so that the next request avoids this refusal. False if nothing would. */
export async function learnFromRefusal(
  { services, write }: Pick<Reply, "services" | "write">,
  model: ChatModel,
  { error, tokens, toolNames }: Refused,
): Promise<boolean> {
  const { lessons } = model;
  const refusal = refusalOf(error, toolNames);
  switch (refusal?.kind) {
    case "too-long": {
      const before = usableWindow(model);
      learnFromUsage(model, tokens, refusal.promptTokens);
      if (refusal.windowTokens) lessons.windowTokens = Math.min(refusal.windowTokens, windowOf(model));
      if (usableWindow(model) < before && usableWindow(model) * 0.8 < tokens)
        return usableWindow(model) >= MIN_WINDOW_TOKENS / 2;
      // It named no limit, or one that this prompt was thought to keep.
      const smaller = Math.max(MIN_WINDOW_TOKENS, Math.floor(tokens * 0.75));
      if (smaller >= before) return false;
      lessons.windowTokens = Math.floor(smaller * lessons.tokenScale);
      return true;
    }
    case "wants-responses":
    case "no-such-route": {
      const usesResponses = refusal.kind === "wants-responses";
      if (model.provider !== "openai-compatible" || lessons.usesResponses === usesResponses) return false;
      lessons.usesResponses = usesResponses;
      return true;
    }
    case "tool-schema": {
      const tools = refusal.toolName ? [refusal.toolName] : toolNames.filter((name) => name.startsWith("mcp__"));
      if (tools.length === 0 || !tools.every(isAdded)) return false;
      for (const name of tools) lessons.refusedTools.add(name);
      const message = `${model.label} refused ${tools.length > 1 ? "the MCP servers' tools" : `the tool ${tools[0]}`}, and answers without. An admin can see why in the audit log.`;
      write({ type: "data-notice", data: { message } });
      const details = { tools, reason: readFailure(error).said.slice(0, 600) };
      await recordAudit(services, null, { action: "model.refused_tools", target: model.label, details });
      return true;
    }
    default:
      return false;
  }
}
