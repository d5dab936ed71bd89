import { z } from "zod";
import type { FoundModel, ModelCapability } from "@/lib/contract/model";
import { chatCapabilities, maybe, maybeTokens } from "./server-kind";

const words = maybe(z.array(z.string()));

/** An entry of a provider's list of models. Each provider has its own name for the window. */
const entrySchema = z.object({
  id: maybe(z.string()),
  name: maybe(z.string()),
  owned_by: maybe(z.string()),
  max_model_len: maybeTokens, // vLLM
  context_length: maybeTokens, // OpenRouter, Together
  context_window: maybeTokens, // Groq
  max_context_length: maybeTokens, // Mistral
  max_input_tokens: maybeTokens, // Anthropic
  inputTokenLimit: maybeTokens, // Google
  supported_parameters: words,
  architecture: maybe(z.object({ input_modalities: words })),
});
export type ListEntry = z.infer<typeof entrySchema>;

const entries = z.array(entrySchema);
export const modelListSchema = z.union([
  // Ollama with no model sends null.
  z.object({ data: entries.nullable() }).transform(({ data }) => data ?? []),
  z.object({ models: entries }).transform(({ models }) => models),
  entries,
]);

/** An empty list marks what Vitrine has no use for. */
const byName: [RegExp, ModelCapability[]][] = [
  [/rerank|moderation|realtime|-live|^sora|^(babbage|davinci)|gemini.*-image|^imagen/, []],
  [/embed|minilm|(^|\/)(bge|gte|e5)-/, ["embedding"]],
  [/whisper|transcribe/, ["transcription"]],
  [/(^|-)tts|kokoro/, ["audio_generation"]],
  [/^(gpt-image|dall-e)/, ["image_generation"]],
  [/^(gemini-omni|veo)/, ["video_generation"]],
];
const SEEING = /gpt-(4o|4\.|[5-9])|claude|gemini|gemma-?[3-9]|llava|pixtral|vision|[-\d]vl\b/;

export const capabilitiesByName = (name: string) => byName.find(([pattern]) => pattern.test(name.toLowerCase()))?.[1];

/** What the entry says of its model. What it leaves out is guessed from the name. */
export function describeEntry(entry: ListEntry): FoundModel {
  const name = entry.id ?? entry.name?.replace(/^models\//, "") ?? "";
  const tools = entry.supported_parameters?.includes("tools") ?? true;
  const vision = entry.architecture?.input_modalities?.includes("image") ?? SEEING.test(name.toLowerCase());
  const contextTokens =
    entry.max_model_len ??
    entry.context_length ??
    entry.context_window ??
    entry.max_context_length ??
    entry.max_input_tokens ??
    entry.inputTokenLimit;
  return {
    name,
    capabilities: capabilitiesByName(name) ?? chatCapabilities(tools, vision),
    contextTokens: contextTokens ?? null,
  };
}
