import { hash } from "node:crypto";
import type { AssistantModelMessage, ModelMessage, UserModelMessage } from "ai";
import type { NamedModel } from "../reach-model";
import type { AnswerPart, Step, Turn } from "./turn";

type Addressee = Pick<NamedModel, "provider" | "model" | "baseUrl">;

/** These refuse a history in which a call comes without its reasoning, even from an earlier turn. */
export const wantsReasoningBack = ({ provider, model }: Addressee) =>
  provider === "openai-compatible" && /deepseek|kimi/i.test(model);

/** These refuse the field in which others take it. */
const refusesReasoning = ({ baseUrl }: Addressee) =>
  /\/\/api\.(groq\.com|mistral\.ai|cerebras\.ai)/.test(baseUrl ?? "");

/** Their templates take nothing but the assistant's message after a tool's. */
const alternatesStrictly = ({ model }: Addressee) => /stral|[mp]ixtral|gemma/i.test(model);

/** Nine letters and digits suit every provider, whichever made the call: Mistral takes nothing else. */
export const portableCallId = (...place: (string | number)[]) => hash("sha256", place.join(" ")).slice(0, 9);

function questionMessage({ question, files }: Turn): UserModelMessage {
  const parts = [...files.flat(), ...(question ? [{ type: "text" as const, text: question }] : [])];
  const texts = parts.flatMap((part) => (part.type === "text" ? part.text : []));
  // Many chat templates take only a string, so a list is sent only for a picture's sake.
  return { role: "user", content: texts.length < parts.length ? parts : texts.join("\n\n") || "(no text)" };
}

function answerMessage(model: Addressee, { content, results, providerOptions }: Step): AssistantModelMessage {
  const kept = content.filter(({ type }) => type !== "reasoning" || !refusesReasoning(model));
  const lacksReasoning = results.length > 0 && !kept.some((part) => part.type === "reasoning" && part.text);
  if (!lacksReasoning || !wantsReasoningBack(model)) return { role: "assistant", content: kept, providerOptions };
  const openaiCompatible = { ...providerOptions?.openaiCompatible, reasoning_content: " " };
  return { role: "assistant", content: kept, providerOptions: { openaiCompatible } };
}

/** Chat Completions takes no picture in a tool's result, so they follow it as a message of their own. */
function imageMessages(model: Addressee, { images = [] }: Step): ModelMessage[] {
  if (images.length === 0) return [];
  const shown: UserModelMessage = {
    role: "user",
    content: [{ type: "text", text: "The pictures from the tool results above:" }, ...images],
  };
  return alternatesStrictly(model) ? [{ role: "assistant", content: "I will look at the pictures." }, shown] : [shown];
}

function replyMessages(model: Addressee, steps: Step[], isAnswered: boolean): ModelMessage[] {
  const messages: ModelMessage[] = [];
  // What was said without a call joins the next step, so that two messages of the assistant never meet.
  let said: AnswerPart[] = [];
  const saidWith = (parts: AnswerPart[]) =>
    said.length > 0 && parts.length > 0
      ? [...said, { type: "text" as const, text: "\n\n" }, ...parts]
      : [...said, ...parts];
  for (const step of steps) {
    if (step.results.length === 0) said = saidWith(step.content.filter(({ type }) => type === "text"));
    else {
      const content = joinTexts(saidWith(step.content));
      messages.push(answerMessage(model, { ...step, content }), { role: "tool", content: step.results });
      messages.push(...imageMessages(model, step));
      said = [];
    }
  }
  const words = joinTexts(said);
  const filler = messages.length > 0 ? "(The results are above.)" : "(No answer was written.)";
  // A reply that failed, was stopped or only ran a command still needs its place: many templates refuse two questions in a row.
  if (isAnswered) messages.push({ role: "assistant", content: words.length > 0 ? words : filler });
  return messages;
}

/** Anthropic refuses a text part that holds only white space. */
function joinTexts(parts: AnswerPart[]) {
  const joined: AnswerPart[] = [];
  for (const part of parts) {
    const last = joined.at(-1);
    if (last?.type === "text" && part.type === "text" && !part.providerOptions && !last.providerOptions) {
      joined[joined.length - 1] = { type: "text", text: last.text + part.text };
    } else joined.push(part);
  }
  return joined.filter((part) => part.type !== "text" || part.text.trim());
}

/** The turns as this model's provider takes them. */
export const providerMessages = (model: Addressee, turns: Turn[]): ModelMessage[] =>
  turns.flatMap((turn, index) => [
    questionMessage(turn),
    ...replyMessages(model, turn.steps, index < turns.length - 1),
  ]);
