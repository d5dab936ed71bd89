import type { MessageParts } from "@/lib/contract/conversation";
import type { ViewName } from "@/lib/contract/formats";
import { type ChatModel, windowOf } from "@/lib/models/reach-model";
import type { Turn } from "@/lib/models/wire/turn";
import type { Tool } from "@/lib/tools/define-tool";
import type { Reply } from "../reply";
import { budgetOf, type PromptSources } from "./build-prompt";
import { loadInstructions } from "./instructions";
import { loadTurns } from "./load-turns";
import { createToolbox } from "./offer-tools";
import { withPassages } from "./with-passages";

/** Models with such windows seldom think of searching. */
const HELPED_WINDOW_TOKENS = 8192;
const READ_VIEWS: (ViewName | undefined)[] = ["pdf", "document", undefined];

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
  const files = instructions.catalog?.concat(instructions.project?.files ?? []) ?? [];
  const latest = history.turns.slice(-3).reverse();
  const cues = {
    messages: latest.map(({ question }) => question),
    views: files.map(({ view }) => view),
    // A project's files are too many to open one by one, so its chat always has the search at hand.
    recent: [...latest.flatMap(calledIn), ...(instructions.project?.fileCount ? ["search_artifacts"] : [])],
  };
  const isHelped = !hasTools || windowOf(model) <= HELPED_WINDOW_TOKENS;
  const readIds = isHelped ? files.filter(({ view }) => READ_VIEWS.includes(view)).map(({ id }) => id) : [];
  const turns = await withPassages(reply, history.turns, readIds, windowOf(model));
  return { instructions, ...history, turns, toolbox: hasTools ? createToolbox(model, tools, cues) : undefined };
}
