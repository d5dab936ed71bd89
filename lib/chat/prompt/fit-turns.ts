import type { ToolResultPart } from "ai";
import type { Step, Turn } from "@/lib/models/wire/turn";
import { MAX_IMAGES } from "./attachments";
import { clipText } from "./clip";
import { estimateTokens } from "./estimate-tokens";
import { boundResult, shortenStep, wordsOnly } from "./shorten-step";
import { CALL_TOKENS, stepTokens, sum, turnTokens } from "./turn-tokens";

/** The results of one step may take this much of the room. */
const RESULTS_SHARE = 0.5;
const MAX_RESULT_TOKENS = 20_000;
const MIN_RESULT_TOKENS = 40;

const labelsOnly = (turn: Turn): Turn => ({ ...turn, files: turn.files.map((parts) => parts.slice(0, 1)) });
const withSteps = (turn: Turn, change: (step: Step) => Step): Turn => ({ ...turn, steps: turn.steps.map(change) });
const withStep = (turn: Turn, index: number, change: (step: Step) => Step): Turn => ({
  ...turn,
  steps: turn.steps.with(index, change(turn.steps.at(index) as Step)),
});

function boundStep(step: Step, resultsTokens: number): Step {
  const each = Math.max(MIN_RESULT_TOKENS, Math.floor(resultsTokens / step.results.length) - CALL_TOKENS);
  const results = step.results.map((result: ToolResultPart) => boundResult(result, Math.min(each, MAX_RESULT_TOKENS)));
  return results.every((result, index) => result === step.results[index]) ? step : { ...step, results };
}

/** Every result within its share of `room`. Done once, as a result arrives or is loaded. */
export const boundResults = (step: Step, room: number) => boundStep(step, room * RESULTS_SHARE);

/** Providers limit the pictures of a request, so only the newest stay. */
function withNewestImages(turns: Turn[]): Turn[] {
  let left = MAX_IMAGES;
  const keeps = ({ type }: { type: string }) => type !== "file" || left-- > 0;
  const limitStep = (step: Step) => (step.images?.length ? { ...step, images: step.images.filter(keeps) } : step);
  const limitTurn = (turn: Turn): Turn => {
    if (!turn.steps.some(({ images }) => images?.length) && !turn.files.flat().some(({ type }) => type === "file"))
      return turn;
    const steps = turn.steps.toReversed().map(limitStep).reverse();
    return { ...turn, steps, files: turn.files.map((parts) => parts.filter(keeps)) };
  };
  return turns.toReversed().map(limitTurn).reverse();
}

/** The least that an earlier turn needs: its question and its answer. */
const bare = (turn: Turn) => withSteps(labelsOnly(turn), wordsOnly);

/** The turn being answered, with all but its latest results shortened. */
const lean = (turn: Turn): Turn => ({
  ...turn,
  steps: turn.steps.map((step, index) => (index < turn.steps.length - 1 ? shortenStep(step) : step)),
});

/** How many of the oldest turns must go for the others' questions and answers to fit in `share` of what the last leaves. */
export function countTurnsOver(turns: Turn[], room: number, share = 1): number {
  let left = (room - turnTokens(lean(turns.at(-1) as Turn))) * share;
  for (let index = turns.length - 2; index >= 0; index--) {
    left -= turnTokens(bare(turns[index] as Turn));
    if (left < 0) return index + 1;
  }
  return 0;
}

/** For a turn that is too long by itself: ever harsher cuts, of which the caller takes as many as it needs. */
function* cutsOfLastTurn(given: Turn, room: number): Generator<Turn> {
  let turn = given;
  const clipQuestion = (minTokens: number) => {
    const maxTokens = estimateTokens(turn.question) - (turnTokens(turn) - room);
    return { ...turn, question: clipText(turn.question, Math.max(minTokens, maxTokens)) };
  };
  const cuts: (() => Turn)[] = [
    ...turn.files.map((_, index) => () => ({
      ...turn,
      files: turn.files.with(index, turn.files[index]?.slice(0, 1) ?? []),
    })),
    () => clipQuestion(room / 3),
    ...turn.steps.slice(0, -1).map((_, index) => () => withStep(turn, index, () => ({ content: [], results: [] }))),
  ];
  const last = turn.steps.at(-1);
  if (last) {
    const calls = { ...shortenStep(last), results: last.results };
    const resultsRoom = () => room - turnTokens(withStep(turn, -1, () => ({ ...calls, results: [] })));
    cuts.push(
      () => withStep(turn, -1, () => ({ ...calls, images: last.images?.slice(-1) })),
      () => withStep(turn, -1, () => boundStep(calls, resultsRoom())),
      () => ({ ...turn, steps: [] }),
    );
  }
  cuts.push(...turn.files.map(() => () => ({ ...turn, files: turn.files.slice(0, -1) })), () => clipQuestion(0));
  for (const cut of cuts) {
    turn = cut();
    yield turn;
  }
}

/**
 * The turns within `room` tokens, given that `countTurnsOver` is 0 for them. The oldest tool results and attachments
 * are shortened first, then old calls go. The words of earlier turns are never touched.
 */
export function fitTurns(given: Turn[], room: number): Turn[] {
  const turns = withNewestImages(given);
  const last = turns.length - 1;
  let tokens = sum(turns, turnTokens);
  function change(index: number, goal: number, edit: (turn: Turn) => Turn) {
    if (tokens <= goal) return;
    const [before, after] = [turns[index] as Turn, edit(turns[index] as Turn)];
    turns[index] = after;
    tokens += turnTokens(after) - turnTokens(before);
  }
  const shorter = (step: Step) => [shortenStep(step), step].reduce((a, b) => (stepTokens(a) <= stepTokens(b) ? a : b));

  // Freed in large amounts, so that the start of the prompt stays the same, and cached, for many steps.
  const amount = room / 4;
  const goal = tokens <= room ? room : tokens - Math.ceil((tokens - room) / amount) * amount;
  for (let index = 0; index < last; index++) change(index, goal, (turn) => withSteps(labelsOnly(turn), shorter));
  const stepCount = turns[last]?.steps.length ?? 0;
  for (let step = 0; step < stepCount - 1; step++) change(last, room, (turn) => withStep(turn, step, shorter));
  for (let index = 0; index < last; index++) change(index, room, bare);

  const lastTurn = turns[last] as Turn;
  for (const cut of tokens > room ? cutsOfLastTurn(lastTurn, room - tokens + turnTokens(lastTurn)) : []) {
    change(last, room, () => cut);
    if (tokens <= room) break;
  }
  return turns;
}
