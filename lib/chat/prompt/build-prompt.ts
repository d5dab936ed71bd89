import type { StepRequest } from "@/lib/models/stream-step";
import type { Step, Turn } from "@/lib/models/wire/turn";
import { clipText } from "./clip";
import { estimateTokens } from "./estimate-tokens";
import { boundResults, countTurnsOver, fitTurns } from "./fit-turns";
import { type InstructionSources, writeInstructions } from "./instructions";
import type { Summary } from "./load-turns";
import type { Toolbox } from "./offer-tools";
import { summariseTurns, type WriteText } from "./summarise-turns";
import { definitionTokens } from "./tool-forms";
import { sum, turnTokens } from "./turn-tokens";

/** What a chat template adds to say how tools are called. */
const TOOLS_PREAMBLE_TOKENS = 100;
/** A summary makes room for this much more, so that the next is not due at once. */
const SHARE_AFTER_SUMMARY = 0.6;
const MIN_SUMMARISED_TURNS = 10;
const SUMMARY_HEADING = "The start of this conversation no longer fits. These are your notes on it:";

/** How a window is shared out, in tokens. */
export const budgetOf = (windowTokens: number) => ({
  answer: Math.min(windowTokens * 0.2, 16_000),
  /** Instructions and tools together. */
  preamble: Math.min(Math.max(Math.min(windowTokens, 16_384) * 0.4, windowTokens * 0.25), 40_000),
  catalog: windowTokens * 0.12,
  summary: Math.min(windowTokens * 0.08, 2000),
  attachments: windowTokens * 0.35,
});

export type PromptSources = {
  instructions: InstructionSources;
  toolbox?: Toolbox;
  turns: Turn[];
  summary?: Summary;
  /** The conversation has messages older than `turns`. */
  isPartial?: boolean;
  /** What earlier replies have told the person. */
  notices?: string[];
};

/** What a person wrote and the model was not given whole. */
type Cut = { question: boolean; instructions: boolean };
type Effects = { write: WriteText; onSummary(summary: Summary): void };

function preambleOf({ instructions: sources, toolbox }: PromptSources, windowTokens: number) {
  const budget = budgetOf(windowTokens);
  const instructions = writeInstructions(sources, { catalogTokens: budget.catalog, windowTokens });
  const told = estimateTokens(`${instructions.stable}\n\n${instructions.changing}`) + 10;
  const tools = toolbox?.offer(Math.max(budget.preamble - told - TOOLS_PREAMBLE_TOKENS, budget.preamble * 0.45)) ?? [];
  const tokens = told + (tools.length > 0 ? TOOLS_PREAMBLE_TOKENS + sum(tools, definitionTokens) : 0);
  return { instructions, tools, tokens };
}

/** The prompts of one reply. Each is made afresh to fit the window that it is asked for. */
export function createPrompt(sources: PromptSources, { write, onSummary }: Effects) {
  let { turns, summary } = sources;
  let bounded = { windowTokens: 0, steps: new WeakMap<Step, Step>() };

  function boundTurns(windowTokens: number, room: number) {
    if (bounded.windowTokens !== windowTokens) bounded = { windowTokens, steps: new WeakMap() };
    const bound = (step: Step) => {
      if (!bounded.steps.has(step)) bounded.steps.set(step, boundResults(step, room));
      return bounded.steps.get(step) as Step;
    };
    return turns.map((turn) => ({ ...turn, steps: turn.steps.map(bound) }));
  }

  /** Summarises as many turns as have to go, and gives the index of the first that stays. */
  async function summarise(all: Turn[], room: number, windowTokens: number) {
    const covered = all.slice(0, -1).filter(({ position }) => position <= (summary?.throughPosition ?? -1)).length;
    // Turns are summarised before they pass out of those that are loaded.
    const isSliding = sources.isPartial && covered < Math.min(MIN_SUMMARISED_TURNS, Math.floor(all.length / 2));
    const wanted = Math.max(countTurnsOver(all, room, SHARE_AFTER_SUMMARY), isSliding ? Math.floor(all.length / 2) : 0);
    if (covered >= countTurnsOver(all, room) && !isSliding) return Math.min(covered, wanted);
    const request = { earlier: summary?.text, turns: all.slice(covered, wanted), windowTokens };
    const text = await summariseTurns({ ...request, maxTokens: budgetOf(windowTokens).summary }, write);
    summary = { text, throughPosition: (all[wanted - 1] as Turn).position };
    onSummary(summary);
    return wanted;
  }

  return {
    /** Adds a step to the turn being answered. */
    add(step: Step) {
      const last = turns.at(-1) as Turn;
      turns = turns.with(-1, { ...last, steps: [...last.steps, step] });
    },
    async build(windowTokens: number): Promise<StepRequest & { tokens: number; cut: Cut }> {
      const budget = budgetOf(windowTokens);
      const { instructions, tools, tokens } = preambleOf(sources, windowTokens);
      let room = windowTokens - budget.answer - tokens;
      let kept = boundTurns(windowTokens, room);
      let notes = "";
      if (sources.isPartial || countTurnsOver(kept, room) > 0) {
        room -= budget.summary + estimateTokens(SUMMARY_HEADING) + 4;
        kept = kept.slice(await summarise(kept, room, windowTokens));
        if (summary) notes = `${SUMMARY_HEADING}\n${clipText(summary.text, budget.summary)}`;
      }
      const fitted = fitTurns(kept, room);
      return {
        instructions: {
          stable: instructions.stable,
          changing: [notes, instructions.changing].filter(Boolean).join("\n\n"),
        },
        tools,
        turns: fitted,
        tokens: tokens + estimateTokens(notes) + sum(fitted, turnTokens),
        cut: { question: fitted.at(-1)?.question !== kept.at(-1)?.question, instructions: instructions.isCut },
      };
    },
  };
}

export type Prompt = ReturnType<typeof createPrompt>;
