import type { MessageParts } from "@/lib/contract/conversation";
import { type ChatModel, windowOf } from "@/lib/models/reach-model";
import type { Turn } from "@/lib/models/wire/turn";
import type { Tool } from "@/lib/tools/define-tool";
import type { Reply } from "../reply";
import { budgetOf, type PromptSources } from "./build-prompt";
import { loadInstructions } from "./instructions";
import { loadTurns } from "./load-turns";
import { createToolbox } from "./offer-tools";

const calledIn = ({ steps }: Turn) => steps.flatMap(({ results }) => results.map(({ toolName }) => toolName));

/** Reads all that a reply's prompts are made from. */
export async function loadPrompt(
  reply: Reply,
  model: ChatModel,
  tools: Tool[],
  kept: MessageParts,
): Promise<PromptSources> {
  const hasTools = tools.length > 0;
  const attachmentTokens = budgetOf(windowOf(model)).attachments * (hasTools ? 1 : 1.6);
  const [instructions, history] = await Promise.all([
    loadInstructions(reply, hasTools),
    loadTurns(reply, { model, hasTools, kept, attachmentTokens }),
  ]);
  const latest = history.turns.slice(-3).reverse();
  const cues = {
    messages: latest.map(({ question }) => question),
    views: instructions.catalog?.concat(instructions.project?.files ?? []).map(({ view }) => view),
    // A project's files are too many to open one by one, so its chat always has the search at hand.
    recent: [...latest.flatMap(calledIn), ...(instructions.project?.fileCount ? ["search_artifacts"] : [])],
  };
  return { instructions, ...history, toolbox: hasTools ? createToolbox(model, tools, cues) : undefined };
}
