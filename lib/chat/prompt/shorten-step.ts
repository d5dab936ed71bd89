import type { JSONValue, ToolResultPart } from "ai";
import type { AnswerPart, Step } from "@/lib/models/wire/turn";
import { type Cut, clipJson, clipText } from "./clip";
import { estimateJsonTokens } from "./estimate-tokens";

const STUB_TOKENS = 160;
const INPUT_TOKENS = 250;
const NOTE_TOKENS = 90;
const SHORTENED = "Left out to save room. A call that only reads can be repeated.";
/** The fields that `inspect_artifact` pages by `offset`. They are cut first, since the rest of them can be asked for. */
const PAGED_FIELDS = ["text", "rows", "entries"];

type Output = ToolResultPart["output"];

const valueIn = ({ output }: ToolResultPart): unknown => ("value" in output ? output.value : "");
export const resultTokens = (result: ToolResultPart) => estimateJsonTokens(valueIn(result));
const json = (value: object): Output => ({ type: "json", value: value as JSONValue });

function asText(result: ToolResultPart, maxTokens: number): Output {
  const value = valueIn(result);
  const type = result.output.type.startsWith("error") ? "error-text" : "text";
  return { type, value: clipText(typeof value === "string" ? value : JSON.stringify(value), maxTokens) };
}

/** The result's own `nextOffset` lies past what was cut, and following it would skip that without a word. */
function withCuts({ nextOffset: _, ...value }: Record<string, unknown>, cuts: Cut[]) {
  const told = cuts.slice(0, 3).map(({ path, kept, of, unit }) => `\`${path}\` has its first ${kept} of ${of} ${unit}`);
  const paged = cuts.find(({ path }) => PAGED_FIELDS.includes(path));
  const nextOffset = paged && typeof value.offset === "number" ? value.offset + paged.kept : undefined;
  return { ...value, nextOffset, cut: `To fit, ${told.join(", ")}. Read on, search, or ask for a smaller part.` };
}

/** A tool's result as the model gets it: whole, or cut to `maxTokens` with a note that says what is missing. */
export function boundResult(result: ToolResultPart, maxTokens: number): ToolResultPart {
  if (resultTokens(result) <= maxTokens) return result;
  const value = valueIn(result);
  const clipped =
    typeof value === "object" && value ? clipJson(value, maxTokens - NOTE_TOKENS, PAGED_FIELDS) : undefined;
  const cut = clipped && { ...result, output: json(withCuts(clipped.value, clipped.cuts)) };
  return cut && resultTokens(cut) <= maxTokens ? cut : { ...result, output: asText(result, maxTokens) };
}

/** Keeps the files that it made, and its short fields, such as a count or where to read on. */
function stubOf(result: ToolResultPart): ToolResultPart {
  if (resultTokens(result) <= STUB_TOKENS) return result;
  const value = valueIn(result);
  if (typeof value !== "object" || !value) return { ...result, output: asText(result, STUB_TOKENS) };
  const {
    artifacts,
    action,
    contentType: _,
    sizeBytes: __,
    artifactId: ___,
    ...fields
  } = value as Record<string, unknown>;
  const short = Object.entries(fields).filter(([, item]) => typeof item !== "object" && String(item).length <= 80);
  const stub = {
    ...Object.fromEntries(short.slice(0, 8)),
    artifacts: Array.isArray(artifacts)
      ? artifacts.slice(0, 10).map(({ id, fileName }) => ({ id, fileName }))
      : undefined,
    action: action ? { id: Object(action).id, status: Object(action).status } : undefined,
    shortened: SHORTENED,
  };
  return { ...result, output: json(stub) };
}

function shortPart(part: AnswerPart): AnswerPart[] {
  // A provider that signed its reasoning wants it back as it was.
  if (part.type === "reasoning") return part.providerOptions ? [part] : [];
  if (part.type === "text" || estimateJsonTokens(part.input) <= INPUT_TOKENS) return [part];
  return [{ ...part, input: { ...clipJson(Object(part.input), INPUT_TOKENS)?.value, shortened: true } }];
}

/** A step with its words whole, and only as much of its calls as is needed to know them and make them again. */
export const shortenStep = ({ content, results, providerOptions }: Step): Step => ({
  content: content.flatMap(shortPart),
  results: results.map(stubOf),
  providerOptions,
});

/** Only what the model said to the person. */
export const wordsOnly = ({ content }: Step): Step => ({
  content: content.flatMap((part) => (part.type === "text" ? { type: part.type, text: part.text } : [])),
  results: [],
});
