import type { ViewName } from "@/lib/contract/formats";
import type { Tool } from "@/lib/tools/define-tool";

const MAX_MESSAGE_CHARACTERS = 4000;
const NAMING_WEIGHT = 3;
const ANY_FILE_SCORE = 12;
const VIEW_SCORE = 3;
const RECENT_SCORE = 6;
/** About what one rare word of a description scores. */
const MIN_SCORE = 2.5;

const stem = (word: string) => word.replace(/(?<=.{3})(ing|ed|es|s|e)$/, "");
const split = (text: string) =>
  (
    text
      .replace(/([a-z])([A-Z])/g, "$1 $2")
      .toLowerCase()
      .match(/[\p{L}\p{N}]{2,}/gu) ?? []
  ).map(stem);

const FILLERS = new Set(
  split(
    "about all also an and any are artifact as ask at be by call can could create do does each file for from generate " +
      "get give has have how id if in into is it its make mcp me more my new no not of on one only or out please set " +
      "so than that the their them then there these they this to tool up use was we what when where which who will " +
      "with would you your",
  ),
);
const wordsOf = (text: string) => new Set(split(text).filter((word) => !FILLERS.has(word)));

/** What shows which tools a reply will need. */
export type Cues = {
  /** The newest first, which counts most. */
  messages: string[];
  /** Of the conversation's files. A file that has no view, and may be text, is undefined. */
  views?: (ViewName | undefined)[];
  /** The tools that were called lately. */
  recent?: string[];
};

/** The tools that the cues point to, best first. A word counts the more, the fewer tools have it. */
export function rankTools(tools: Tool[], { messages, views = [], recent = [] }: Cues): Tool[] {
  const described = tools.map((tool) => ({
    tool,
    naming: wordsOf(`${tool.name} ${tool.title} ${tool.need?.words ?? ""}`),
    telling: wordsOf(tool.description),
    score: recent.includes(tool.name) ? RECENT_SCORE : 0,
  }));
  for (const [age, message] of messages.entries()) {
    const half = MAX_MESSAGE_CHARACTERS / 2;
    const text =
      message.length > MAX_MESSAGE_CHARACTERS ? `${message.slice(0, half)} ${message.slice(-half)}` : message;
    for (const word of wordsOf(text)) {
      const named = described.filter(({ naming }) => naming.has(word));
      const told = described.filter(({ naming, telling }) => telling.has(word) && !naming.has(word));
      const weightAmong = (count: number) => Math.log(1 + Math.min(tools.length, 20) / count) / (1 + 2 * age);
      for (const entry of named) entry.score += weightAmong(named.length) * NAMING_WEIGHT;
      // A tool that has named its own words is not offered for one stray word of its description.
      for (const entry of told) entry.score += weightAmong(named.length + told.length) * (entry.tool.need ? 0.6 : 1);
    }
    for (const entry of described) if (age === 0 && text.includes(entry.tool.name)) entry.score += 100;
  }
  for (const entry of described) {
    const wanted = entry.tool.need?.views;
    if (wanted === "any") entry.score += views.length > 0 ? ANY_FILE_SCORE : 0;
    else if (wanted?.some((view) => views.includes(view))) entry.score += VIEW_SCORE;
  }
  const ranked = described.filter(({ score }) => score >= MIN_SCORE).sort((a, b) => b.score - a.score);
  return ranked.map(({ tool }) => tool);
}
