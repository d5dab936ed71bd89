import type { ModelCapability, ModelProvider } from "@/lib/contract/model";
import type { Config } from "@/lib/platform/config";
import type { ConfiguredModel } from "./account";
import { type Discovery, defaultChatModels } from "./servers/discover-models";
import { recentDiscovery } from "./servers/recent-discovery";

const DEFAULT_IMAGE_MODEL = "gpt-image-2.6-flare";
const MAX_LOCAL_MODELS = 30;
/** Pages and tools ask for the models all the time, so a server that is away must not hold them up for long. */
const DISCOVERY_WAIT_MS = 2000;

type Account = {
  provider: ModelProvider;
  family: keyof typeof defaultChatModels;
  key?: string;
  baseUrl?: string | null;
  found?: Discovery;
};

async function openAiAccount({ OPENAI_BASE_URL: baseUrl, OPENAI_API_KEY: key }: Config): Promise<Account> {
  if (!baseUrl) return { family: "openai", provider: "openai", key };
  const provider = "openai-compatible";
  const found = await recentDiscovery({ provider, baseUrl, apiKey: () => key }, DISCOVERY_WAIT_MS);
  return { family: "openai", provider, key, baseUrl: found?.baseUrl ?? baseUrl, found };
}

/** Every chat model of one's own server; of a service with hundreds, only the best choice. */
function chatModelsOf({ family, found }: Account) {
  const names = found?.models.flatMap(({ name, capabilities }) => (capabilities.includes("chat") ? name : [])) ?? [];
  return found?.server ? names.slice(0, MAX_LOCAL_MODELS) : [names[0] ?? defaultChatModels[family]];
}

function chatCapabilitiesOf(config: Config, { found }: Account, model: string): ModelCapability[] {
  const told = found?.server?.describe && found.models.find(({ name }) => [model, `${model}:latest`].includes(name));
  const capabilities = config.Models__ChatCapabilities ?? told?.capabilities ?? ["tools", "vision"];
  return [...new Set(["chat" as const, ...capabilities])];
}

export async function environmentModels(config: Config): Promise<ConfiguredModel[]> {
  const candidates: Account[] = [
    await openAiAccount(config),
    { family: "anthropic", provider: "anthropic", key: config.ANTHROPIC_API_KEY },
    { family: "google", provider: "google", key: config.GOOGLE_GENERATIVE_AI_API_KEY },
  ];
  const accounts = candidates.filter((account) => account.key || account.baseUrl);
  const [first] = accounts;
  if (!first) return [];

  const accountFor = (model: string) => {
    const family = /^claude/.test(model) ? "anthropic" : /^(gemini|veo)/.test(model) ? "google" : "openai";
    return accounts.find((known) => known.family === family) ?? first;
  };
  const describe = (model: string, account: Account, capabilities: ModelCapability[]): ConfiguredModel => ({
    id: model,
    label: model,
    model,
    capabilities,
    contextTokens: config.Models__ContextTokens ?? null,
    isDefault: false,
    source: "environment",
    provider: account.provider,
    baseUrl: account.baseUrl ?? null,
    hasApiKey: Boolean(account.key),
    apiKey: () => account.key,
  });

  const chat =
    config.Models__Chat?.map((model) => ({ model, account: accountFor(model) })) ??
    accounts.flatMap((account) => chatModelsOf(account).map((model) => ({ model, account })));
  const drawsByDefault = first.family === "openai" && !first.found?.server;
  const others: [ModelCapability, string | undefined][] = [
    ["image_generation", config.Models__Image ?? (drawsByDefault ? DEFAULT_IMAGE_MODEL : undefined)],
    ["audio_generation", config.Models__Audio],
    ["video_generation", config.Models__Video],
    ["embedding", config.Models__Embedding],
    ["transcription", config.Models__Transcription],
  ];
  return [
    ...chat.map(({ model, account }) => describe(model, account, chatCapabilitiesOf(config, account, model))),
    ...others.flatMap(([capability, model]) =>
      model && model !== "none" ? describe(model, accountFor(model), [capability]) : [],
    ),
  ];
}
