import type { FilePart, TextPart } from "ai";
import type { AnswerPart, Step, Turn } from "@/lib/models/wire/turn";
import { estimateJsonTokens, estimateTokens } from "./estimate-tokens";
import { resultTokens } from "./shorten-step";

export const IMAGE_TOKENS = 1600;
/** What a chat template puts around a message, and around a call or its result. */
const MESSAGE_TOKENS = 8;
export const CALL_TOKENS = 30;

export const sum = <Item>(items: Item[], count: (item: Item) => number) =>
  items.reduce((total, item) => total + count(item), 0);

/** Steps and turns never change, and are counted again at every step. */
const counted = new WeakMap<object, number>();
function once(item: object, count: () => number) {
  const tokens = counted.get(item) ?? count();
  counted.set(item, tokens);
  return tokens;
}

function partTokens(part: AnswerPart | TextPart | FilePart) {
  if (part.type === "file") return IMAGE_TOKENS;
  if (part.type !== "tool-call") return estimateTokens(part.text) + 2;
  return estimateTokens(part.toolName) + estimateJsonTokens(part.input) + CALL_TOKENS;
}

export const stepTokens = (step: Step) =>
  once(step, () => {
    const { content, results, images = [] } = step;
    const shown = images.length > 0 ? images.length * IMAGE_TOKENS + 5 * MESSAGE_TOKENS : 0;
    return sum(content, partTokens) + sum(results, (result) => resultTokens(result) + CALL_TOKENS) + shown;
  });

export const turnTokens = (turn: Turn) =>
  once(turn, () => {
    const asked = estimateTokens(turn.question) + sum(turn.files.flat(), partTokens);
    return 4 * MESSAGE_TOKENS + asked + sum(turn.steps, stepTokens);
  });
