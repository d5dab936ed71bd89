import { asc } from "drizzle-orm";
import { models } from "@/db/schema/models";
import type { AdminModel, ModelCapability, ModelProvider } from "@/lib/contract/model";
import { AppError } from "@/lib/errors";
import type { Config } from "@/lib/platform/config";
import { decryptSecret } from "@/lib/platform/secrets";
import type { Services } from "@/lib/platform/services";

/** A model and how to reach it. Its key is decrypted only when asked for. */
export type ConfiguredModel = AdminModel & { apiKey(): string | undefined };

const defaultChatModels = { openai: "gpt-6.2-sol", anthropic: "claude-sonnet-5-5", google: "gemini-flash-latest" };
const DEFAULT_IMAGE_MODEL = "gpt-image-2.6-flare";

type Account = { provider: ModelProvider; family: keyof typeof defaultChatModels; key?: string; baseUrl?: string };

function environmentAccounts(config: Config): Account[] {
  const baseUrl = config.OPENAI_BASE_URL;
  const accounts: Account[] = [
    { family: "openai", provider: baseUrl ? "openai-compatible" : "openai", key: config.OPENAI_API_KEY, baseUrl },
    { family: "anthropic", provider: "anthropic", key: config.ANTHROPIC_API_KEY },
    { family: "google", provider: "google", key: config.GOOGLE_GENERATIVE_AI_API_KEY },
  ];
  return accounts.filter((account) => account.key || account.baseUrl);
}

export function environmentModels(config: Config): ConfiguredModel[] {
  const accounts = environmentAccounts(config);
  const describe = (model: string, capabilities: ModelCapability[]): ConfiguredModel[] => {
    const family = /^claude/.test(model) ? "anthropic" : /^(gemini|veo)/.test(model) ? "google" : "openai";
    const account = accounts.find((known) => known.family === family) ?? accounts[0];
    if (!account) return [];
    const { provider, key, baseUrl = null } = account;
    const reach = { provider, baseUrl, hasApiKey: Boolean(key), apiKey: () => key };
    const contextTokens = config.Models__ContextTokens ?? null;
    return [
      {
        id: model,
        label: model,
        model,
        capabilities,
        contextTokens,
        isDefault: false,
        source: "environment",
        ...reach,
      },
    ];
  };
  const chat = config.Models__Chat ?? accounts.map(({ family }) => defaultChatModels[family]);
  const image = config.Models__Image ?? (accounts[0]?.family === "openai" && DEFAULT_IMAGE_MODEL);
  return [
    ...chat.flatMap((model) =>
      describe(model, [
        ...new Set(["chat" as const, ...(config.Models__ChatCapabilities ?? (["tools", "vision"] as const))]),
      ]),
    ),
    ...(image && image !== "none" ? describe(image, ["image_generation"]) : []),
    ...(config.Models__Audio ? describe(config.Models__Audio, ["audio_generation"]) : []),
    ...(config.Models__Video ? describe(config.Models__Video, ["video_generation"]) : []),
    ...(config.Models__Embedding ? describe(config.Models__Embedding, ["embedding"]) : []),
    ...(config.Models__Transcription ? describe(config.Models__Transcription, ["transcription"]) : []),
  ];
}

export const fromRow = (
  { secrets }: Pick<Services, "secrets">,
  { encryptedApiKey, createdAt: _, ...row }: typeof models.$inferSelect,
): ConfiguredModel => ({
  ...row,
  source: "admin",
  hasApiKey: encryptedApiKey !== null,
  apiKey: () => (encryptedApiKey === null ? undefined : decryptSecret(secrets, encryptedApiKey)),
});

/** In order of preference: the admin's defaults, the environment's models, then the admin's others. */
export async function listModels(services: Pick<Services, "config" | "db" | "secrets">): Promise<ConfiguredModel[]> {
  const rows = await services.db.select().from(models).orderBy(asc(models.createdAt));
  const all = [...environmentModels(services.config), ...rows.map((row) => fromRow(services, row))];
  return all.sort((a, b) => Number(b.isDefault) - Number(a.isDefault));
}

/** The model with this id, or else the preferred one that has the capability. */
export async function requireModel(
  services: Services,
  capability: ModelCapability,
  id?: string,
): Promise<ConfiguredModel> {
  const able = (await listModels(services)).filter((model) => model.capabilities.includes(capability));
  const model = id ? able.find((candidate) => candidate.id === id) : able[0];
  if (model) return model;
  if (able.length > 0) throw new AppError("invalid_request", "That model is no longer offered. Pick another.");
  throw new AppError(
    "no_model",
    `No ${capability.replace("_", " ")} model is set up. An admin can add one under Models, or set OPENAI_API_KEY. Files and slash commands work without one.`,
  );
}
