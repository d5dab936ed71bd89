import { readFailure } from "../provider-failure";

/** A refusal that the next request can avoid. */
export type Refusal =
  | { kind: "too-long"; windowTokens?: number; promptTokens?: number }
  | { kind: "tool-schema"; toolName?: string }
  | { kind: "wants-responses" }
  | { kind: "no-such-route" };

const TOO_LONG =
  /context[ _](length|window|size|limit)|(prompt|input|request)( is)? too l(ong|arge)(?! for \S+ in organization)|input token count|maximum (model|prompt) length|too many (input )?tokens|tokens to keep|reduce the length/i;
const SCHEMA = /schema|grammar|function_?declarations|tools\W{1,2}\d+|function\.parameters/i;

/** In the words of llama.cpp; OpenAI, vLLM and OpenRouter; Anthropic; Google; LM Studio; Mistral. */
const WINDOWS = [
  /"n_ctx":\s*(\d+)|context size \((\d+)/,
  /maximum (?:context|model|prompt) length (?:is|of) (\d+)/,
  /> (\d+) maximum/,
  /tokens allowed \((\d+)/,
  /context length of only (\d+)|n_ctx: (\d+)/,
  /model with (\d+) maximum context/,
];
const PROMPTS = [
  /"n_prompt_tokens":\s*(\d+)/,
  /(?:resulted in|request has|too long:|token count \(|Prompt contains) ?(\d+)/,
];

function numberIn(text: string, patterns: RegExp[]) {
  const [, ...groups] = patterns.map((pattern) => pattern.exec(text)).find(Boolean) ?? [];
  return Number(groups.find(Boolean)) || undefined;
}

/** `toolNames` are those of the request, in its order. */
export function refusalOf(error: unknown, toolNames: string[]): Refusal | undefined {
  const { status, said, body } = readFailure(error);
  const text = `${said} ${body}`;
  if (status === 429 || status === 401) return undefined;
  if (status === 413 || TOO_LONG.test(text)) {
    return { kind: "too-long", windowTokens: numberIn(text, WINDOWS), promptTokens: numberIn(text, PROMPTS) };
  }
  if (status === 400 && /v1\/responses|Responses API/i.test(text)) return { kind: "wants-responses" };
  if (status === 404 || status === 405 || status === 501) return { kind: "no-such-route" };
  if (!status || !SCHEMA.test(text) || toolNames.length === 0) return undefined;
  const words = new Set(text.match(/[\w-]+/g));
  const index = /function_?declarations\W(\d+)/i.exec(text)?.[1] ?? /tools\W{1,2}(\d+)/.exec(text)?.[1];
  return { kind: "tool-schema", toolName: toolNames.find((name) => words.has(name)) ?? toolNames[Number(index)] };
}
