import { agentNameOf } from "@/lib/contract/agent-tool-name";
import type { Command } from "../chat-context";
import type { ToolListing } from "../use-tools";

/** `word` is what stands in the composer: `/tool` or `@agent`. */
export type Suggestion = { word: string; tool: ToolListing };

/** What the first word of a message could become. Names that begin with it come first. */
export function suggest(text: string, tools: ToolListing[]): Suggestion[] {
  if (!/^[/@]\S*$/.test(text)) return [];
  const typed = text.toLowerCase();
  const all = text.startsWith("/")
    ? tools.map((tool) => ({ word: `/${tool.name}`, tool }))
    : tools.filter(({ name }) => agentNameOf(name)).map((tool) => ({ word: `@${agentNameOf(tool.name)}`, tool }));
  const rank = ({ word }: Suggestion) => Number(word === text) + Number(word.toLowerCase().startsWith(typed));
  return all
    .filter(({ word, tool }) => `${word} ${tool.title}`.toLowerCase().includes(typed.slice(1)))
    .sort((a, b) => rank(b) - rank(a));
}

/** The first field that a person would type words into. Required ones come first. */
function firstTextField({ inputSchema: { properties = {}, required = [] }, form }: ToolListing) {
  return [...required, ...Object.keys(form?.fields ?? properties)].find((name) => {
    const { accepts, choices, control, folded, way } = form?.fields[name] ?? {};
    const isText = properties[name]?.type === "string" && !properties[name].enum && !name.endsWith("Id");
    return isText && !(accepts || choices || folded || way || control === "hidden");
  });
}

/** `/generate_image a red fox` is that command, with the words in its first text field. `rest` is what found none. */
export function parseCommand(text: string, tools: ToolListing[]): { command: Command; rest: string } | undefined {
  const [, name, words = ""] = /^\/(\S+)\s*(.*)$/s.exec(text.trim()) ?? [];
  const tool = tools.find((candidate) => candidate.name === name);
  if (!tool) return undefined;
  const field = words && firstTextField(tool);
  if (!field) return { command: { name: tool.name }, rest: words };
  return { command: { name: tool.name, input: { [field]: words } }, rest: "" };
}
