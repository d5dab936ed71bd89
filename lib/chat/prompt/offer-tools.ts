import type { ChatModel } from "@/lib/models/reach-model";
import type { ToolDefinition } from "@/lib/models/stream-step";
import type { Tool } from "@/lib/tools/define-tool";
import { estimateTokens } from "./estimate-tokens";
import { type Cues, rankTools } from "./rank-tools";
import { shareRoom } from "./share-room";
import { definitionTokens, firstSentence, formsOf, schemaFor, wholeForm } from "./tool-forms";
import { sum } from "./turn-tokens";

export const FIND_TOOLS = "find_tools";
/** OpenAI's limit. */
const MAX_TOOLS = 128;
const MAX_MATCHED = 12;
const MAX_FOUND = 4;
/** From here on, room that is left goes to the other built-in tools, and not to the conversation. */
const ROOMY_TOKENS = 2200;

/** Tools of agents, MCP servers and channels are named `source__tool`. There can be any number of them. */
export const isAdded = (name: string) => name.includes("__");

/** Their names, or where that takes too long, the names of their sources. */
function listNames(tools: Tool[], maxTokens: number) {
  const names = tools.map(({ name }) => name);
  const sources = [...new Set(names.map((name) => name.replace(/^((?:mcp__)?.+?__).+/, "$1…")))];
  const listed = estimateTokens(names.join(", ")) <= maxTokens ? names : sources;
  let tokens = 0;
  const fitting = listed.filter((name) => {
    tokens += estimateTokens(name) + 1;
    return tokens <= maxTokens;
  });
  return [...fitting, ...(fitting.length < listed.length ? ["…"] : [])].join(", ");
}

const finderFor = (others: Tool[], listTokens: number): ToolDefinition => ({
  name: FIND_TOOLS,
  description: `Loads another tool, when the request needs one that is not here. It does not search files. There are: ${listNames(others, listTokens)}`,
  schema: {
    type: "object",
    properties: { query: { type: "string", description: "A tool's name, or what to do, in English." } },
    required: ["query"],
  },
});

/** The tools of one reply. All of them can be called; `offer` picks those that the model is told of. */
export function createToolbox(model: Pick<ChatModel, "provider" | "model" | "lessons">, all: Tool[], cues: Cues) {
  const schemas = new Map(all.map((tool) => [tool, schemaFor(model, tool).schema]));
  const usable = () => all.filter((tool) => schemas.get(tool) && !model.lessons.refusedTools.has(tool.name));
  const whole = (tool: Tool) => wholeForm(tool, schemas.get(tool) ?? {});
  const views = [...new Set(cues.views)];
  let asked: Tool[] = [];
  /** The tool that the model asked `find_tools` for by its name. */
  let named: Tool | undefined;
  let matched: Tool[] | undefined;

  /** The definitions to offer, by name. */
  function pick(tools: Tool[], maxTokens: number) {
    matched ??= rankTools(tools, cues).slice(0, MAX_MATCHED);
    const own = tools.filter(({ name }) => !isAdded(name));
    // With room to spare, the built-in tools are always there, which keeps the start of the prompt the same.
    const picked = sum(own.map(whole), definitionTokens) <= maxTokens * 0.75 ? own.map(whole) : [];
    function add(wanted: Tool[], { share = 1, essential }: { share?: number; essential?: number } = {}) {
      const open = wanted.filter((tool) => tools.includes(tool) && !picked.some(({ name }) => name === tool.name));
      const forms = [...new Set(open)].map((tool) => [
        ...formsOf(tool, schemas.get(tool) ?? {}, views, tool === named),
      ]);
      picked.push(...shareRoom(forms, (maxTokens - sum(picked, definitionTokens)) * share, { essential }));
    }
    // The tool that the model has just asked for comes as whole as can be.
    add(asked.slice(0, 1), { share: 0.7 });
    add([...asked, ...matched]);
    if (maxTokens >= ROOMY_TOKENS) add(own, { essential: 0 });
    return new Map(picked.slice(0, MAX_TOOLS - 1).map((definition) => [definition.name, definition]));
  }

  /** Puts tools first in the next offer. */
  const load = (tools: Tool[]) => {
    asked = [...new Set([...tools, ...asked])];
  };

  return {
    load,
    named: (name: string) => all.find((tool) => tool.name === name),
    /** Every tool if they fit in `maxTokens`; or else the needed ones, and one that finds the rest. */
    offer(maxTokens: number): ToolDefinition[] {
      const tools = usable();
      if (tools.length <= MAX_TOOLS && sum(tools.map(whole), definitionTokens) <= maxTokens) return tools.map(whole);
      const listTokens = Math.min(1500, maxTokens * 0.12);
      const picked = pick(tools, maxTokens - listTokens - definitionTokens(finderFor([], 0)) - 4);
      const others = tools.filter((tool) => !picked.has(tool.name));
      const offered = tools.flatMap((tool) => picked.get(tool.name) ?? []);
      return others.length > 0 ? [...offered, finderFor(others, listTokens)] : offered;
    },
    /** The result of `find_tools`. */
    find(query: string) {
      const found = rankTools(usable(), { messages: [query] }).slice(0, MAX_FOUND);
      load(found);
      named = found.find(({ name }) => name === query.trim());
      if (found.length === 0)
        return {
          found: [],
          note: `No tool fits. Answer without one, or try one of these names: ${listNames(usable(), 300)}`,
        };
      const told = found.map(({ name, description }) => ({ name, description: firstSentence(description) }));
      return { found: told, note: "Call the one that fits. To see all its fields, find it by name." };
    },
  };
}

export type Toolbox = ReturnType<typeof createToolbox>;
