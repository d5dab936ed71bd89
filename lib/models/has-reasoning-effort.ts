import type { ConfiguredModel } from "./account";

/** No provider's list of models tells this, and a model without the setting may refuse a request that has it. */
const FAMILIES = [
  /^o(1(?!-mini|-preview)|[34])(-|$)/,
  /^gpt-[5-9](?!.*-(chat|pro|search))/,
  /^gpt-oss/,
  /^claude-(3[.-]7|[a-z]+-[4-9])/,
  /^gemini-(2\.5|[3-9]|(flash|pro)-latest)(?!.*-(image|tts))/,
  /^grok-3-mini/,
];

/** Whether a model can be told how long to think, going by its name without a router's prefix such as `openai/`. */
export function hasReasoningEffort({ model }: Pick<ConfiguredModel, "model">) {
  const name = model.toLowerCase().replace(/^.*\//, "");
  return FAMILIES.some((family) => family.test(name));
}
