import type { AdminModel, ModelProvider } from "@/lib/contract/model";

/** A provider as the form offers it. `baseUrl` is filled in, and `example` only shown. */
export type Preset = {
  label: string;
  provider: ModelProvider;
  baseUrl?: string;
  example?: string;
  needsKey?: true;
  hint?: string;
};

const own = { provider: "openai-compatible" } as const;

export const presets = {
  openai: { label: "OpenAI", provider: "openai", needsKey: true },
  anthropic: { label: "Anthropic", provider: "anthropic", needsKey: true },
  google: { label: "Google", provider: "google", needsKey: true },
  azure: {
    label: "Azure OpenAI",
    provider: "openai",
    example: "https://RESOURCE.openai.azure.com/openai/v1",
    needsKey: true,
    hint: "The name of your deployment.",
  },
  openrouter: { ...own, label: "OpenRouter", baseUrl: "https://openrouter.ai/api/v1", needsKey: true },
  ollama: { ...own, label: "Ollama", baseUrl: "http://localhost:11434/v1" },
  "lm-studio": { ...own, label: "LM Studio", baseUrl: "http://localhost:1234/v1" },
  "llama-cpp": { ...own, label: "llama.cpp", baseUrl: "http://localhost:8080/v1" },
  vllm: { ...own, label: "vLLM", baseUrl: "http://localhost:8000/v1" },
  "openai-compatible": { ...own, label: "OpenAI-compatible server", example: "https://example.com/v1" },
} satisfies Record<string, Preset>;

export type PresetName = keyof typeof presets;

export function presetNameOf({ provider, baseUrl }: Pick<AdminModel, "provider" | "baseUrl">): PresetName {
  if (provider === "openai" && baseUrl?.includes(".azure.com")) return "azure";
  const found = Object.entries<Preset>(presets).find(
    ([, preset]) => preset.provider === provider && preset.baseUrl === baseUrl,
  );
  return (found?.[0] as PresetName | undefined) ?? provider;
}
