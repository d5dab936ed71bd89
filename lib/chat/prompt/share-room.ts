import type { ToolDefinition } from "@/lib/models/stream-step";
import { definitionTokens, FORMS_WITH_ALL_FIELDS } from "./tool-forms";

/** So many of the first tools get a place even if they must lose fields for it. */
const ESSENTIAL_TOOLS = 3;

/**
 * Chooses a form of as many tools as fit in `maxTokens`. Each tool is its list of forms, longest first, and the most
 * wanted tool is first. Tools get their places in short forms, and then grow in turns.
 */
export function shareRoom(tools: ToolDefinition[][], maxTokens: number, { essential = ESSENTIAL_TOOLS } = {}) {
  let left = maxTokens;
  const placed: { forms: ToolDefinition[]; level: number }[] = [];
  const tokensAt = (forms: ToolDefinition[], level: number) => definitionTokens(forms[level] as ToolDefinition);

  function place(forms: ToolDefinition[], level: number) {
    if (tokensAt(forms, level) > left) return;
    left -= tokensAt(forms, level);
    placed.push({ forms, level });
  }
  function growTo(goal: number) {
    const highest = Math.max(0, ...placed.map(({ level }) => level));
    for (let round = goal; round < highest; round++) {
      for (const tool of placed.filter(({ level }) => level > goal)) {
        const more = tokensAt(tool.forms, tool.level - 1) - tokensAt(tool.forms, tool.level);
        if (more > left) continue;
        left -= more;
        tool.level--;
      }
    }
  }

  for (const forms of tools.slice(0, essential)) place(forms, forms.length - 1);
  growTo(1);
  for (const forms of tools.slice(essential)) place(forms, FORMS_WITH_ALL_FIELDS - 1);
  growTo(0);
  return placed.map(({ forms, level }) => forms[level] as ToolDefinition);
}
