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

/** `/generate_image a red fox` is that command, with the rest in its first required text field. */
export function parseCommand(text: string, tools: ToolListing[]): Command | undefined {
  const [, name, rest] = /^\/(\S+)\s*(.*)$/s.exec(text.trim()) ?? [];
  const tool = tools.find((candidate) => candidate.name === name);
  if (!tool) return undefined;
  const { properties = {}, required = [] } = tool.inputSchema;
  const field = [...required, ...Object.keys(properties)].find(
    (key) => properties[key]?.type === "string" && !properties[key].enum && !key.endsWith("Id"),
  );
  return { name: tool.name, input: rest && field ? { [field]: rest } : undefined };
}
