import { jsonSchema, type ModelMessage, streamText, type TextStreamPart, type ToolSet } from "ai";
import type { ReasoningEffort } from "@/lib/contract/reasoning-effort";
import { hasReasoningEffort } from "./has-reasoning-effort";
import { languageModelOf } from "./language-model";
import { lostConnection, silenceFailure } from "./provider-failure";
import type { ChatModel } from "./reach-model";
import type { JsonSchema } from "./wire/portable-schema";
import { providerMessages } from "./wire/provider-messages";
import type { AnswerPart, Turn } from "./wire/turn";

export type ToolDefinition = { name: string; description: string; schema: JsonSchema };

export type StepRequest = {
  /** `stable` is the same from one reply to the next, so providers can cache it along with the tools. */
  instructions: { stable: string; changing?: string };
  turns: Turn[];
  tools?: ToolDefinition[];
  /** The model has to answer in words. */
  forbidsCalls?: boolean;
  /** Requests with one key begin alike. Without it, nothing is marked for caching. */
  cacheKey?: string;
  /** Sent only to a model that has the setting. */
  reasoningEffort?: ReasoningEffort;
};

export type StepPart = TextStreamPart<ToolSet>;
type Listener = { signal: AbortSignal; onPart?(part: StepPart): void };

const CACHED = { type: "ephemeral" };

function promptOf(model: ChatModel, { instructions: { stable, changing }, turns, cacheKey }: StepRequest) {
  const messages = providerMessages(model, turns);
  if (model.provider !== "anthropic" || !cacheKey) {
    return { instructions: [stable, changing].filter(Boolean).join("\n\n"), messages };
  }
  const providerOptions = { anthropic: { cacheControl: CACHED } };
  const role = "system" as const;
  return {
    instructions: [{ role, content: stable, providerOptions }, ...(changing ? [{ role, content: changing }] : [])],
    messages: messages.with(-1, { ...messages.at(-1), providerOptions } as ModelMessage),
  };
}

/** Google and local servers cache by themselves. */
function cacheOptions({ baseUrl, model }: ChatModel, { cacheKey }: StepRequest) {
  if (!cacheKey) return undefined;
  const isRoutedClaude = baseUrl?.includes("openrouter.ai") && model.startsWith("anthropic/");
  return { openai: { promptCacheKey: cacheKey }, server: isRoutedClaude ? { cache_control: CACHED } : {} };
}

/**
 * One streamed call of the model. It runs no tool. It throws the SDK's own error, for `refusalOf` and
 * `providerFailure` to read.
 */
export async function streamStep(model: ChatModel, request: StepRequest, { signal, onPart }: Listener) {
  // Ollama ignores `tool_choice`, and llama.cpp passes the call on as text.
  const offered = request.forbidsCalls && model.server ? [] : (request.tools ?? []);
  const tools: ToolSet = Object.fromEntries(
    offered.map(({ name, description, schema }) => [
      name,
      { description, inputSchema: jsonSchema(schema), strict: false },
    ]),
  );
  const languageModel = await languageModelOf(model);
  const ended = new AbortController();
  const silence = setTimeout(() => ended.abort(), model.timeoutSeconds * 1000);
  try {
    const result = streamText({
      ...promptOf(model, request),
      ...model.sampling,
      model: languageModel,
      tools,
      toolChoice: request.forbidsCalls && offered.length > 0 ? "none" : undefined,
      reasoning: hasReasoningEffort(model) ? request.reasoningEffort : undefined,
      providerOptions: cacheOptions(model, request),
      abortSignal: AbortSignal.any([signal, ended.signal]),
      onError: () => {},
      onWarning: () => {},
    });
    for await (const part of result.stream) {
      if (part.type === "error") throw part.error;
      if (part.type === "abort") throw signal.reason;
      if (part.type !== "start") silence.refresh();
      onPart?.(part);
    }
    const { finishReason, rawFinishReason, usage, providerMetadata } = await result.finalStep;
    if (finishReason === "other" && !rawFinishReason) throw lostConnection(model);
    const content = (await result.responseMessages)
      .flatMap((message) => (message.role === "assistant" && Array.isArray(message.content) ? message.content : []))
      .filter((part): part is AnswerPart => ["text", "reasoning", "tool-call"].includes(part.type));
    const { openaiCompatible } = providerMetadata ?? {};
    return { content, providerOptions: openaiCompatible && { openaiCompatible }, finishReason, usage };
  } catch (error) {
    throw ended.signal.aborted && !signal.aborted ? silenceFailure(model) : error;
  } finally {
    clearTimeout(silence);
    ended.abort();
  }
}

export type StepAnswer = Awaited<ReturnType<typeof streamStep>>;
