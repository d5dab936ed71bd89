import { and, arrayOverlaps, eq, ne } from "drizzle-orm";
import { only } from "@/db/database";
import { models } from "@/db/schema/models";
import type { AdminModel, ModelCapability, ModelProvider, ModelSettings, NewModel } from "@/lib/contract/model";
import { AppError } from "@/lib/errors";
import { encryptSecret } from "@/lib/platform/secrets";
import type { Services } from "@/lib/platform/services";
import type { ConfiguredModel } from "./account";
import { fromRow, listModels } from "./list-models";
import { discoverModels } from "./servers/discover-models";

const MAX_MODELS = 200;

const mediaMakers: Partial<Record<ModelCapability, { providers: ModelProvider[]; advice: string }>> = {
  image_generation: {
    providers: ["openai", "openai-compatible"],
    advice: "Images are made through OpenAI's Images API. Pick OpenAI or a compatible server.",
  },
  audio_generation: {
    providers: ["openai", "openai-compatible", "google"],
    advice: "Anthropic makes no speech. Pick Google, OpenAI or a compatible server.",
  },
  video_generation: { providers: ["google"], advice: "Videos are made by Google's models. Pick Google." },
  embedding: {
    providers: ["openai", "openai-compatible", "google"],
    advice: "Anthropic has no embedding model. Pick Google, OpenAI or a compatible server.",
  },
  transcription: {
    providers: ["openai", "openai-compatible", "google"],
    advice: "Anthropic transcribes no speech. Pick Google, OpenAI or a compatible server.",
  },
};

export const withoutKey = ({ apiKey: _, ...model }: ConfiguredModel): AdminModel => model;

/** Marks as the default the model that each kind of work would get. */
export async function listModelsWithDefaults(services: Services): Promise<AdminModel[]> {
  const all = await listModels(services);
  const kindOf = ({ capabilities }: AdminModel) => (capabilities.includes("chat") ? "chat" : capabilities[0]);
  return all.map((model) => ({
    ...withoutKey(model),
    isDefault: all.find((first) => kindOf(first) === kindOf(model)) === model,
  }));
}

export async function findModel(services: Services, id: string) {
  const model = (await listModels(services)).find((candidate) => candidate.id === id);
  if (!model) throw new AppError("not_found", "There is no such model.");
  return model;
}

/** A stored key is only ever sent to the address that it was entered for. */
export function keyFor(settings: Pick<ModelSettings, "provider" | "baseUrl" | "apiKey">, stored?: ConfiguredModel) {
  if (settings.provider === "openai-compatible" && !settings.baseUrl) {
    throw new AppError(
      "invalid_request",
      "An OpenAI-compatible server needs a base URL, such as http://localhost:11434/v1.",
    );
  }
  if (settings.apiKey !== undefined || !stored?.hasApiKey) return settings.apiKey || undefined;
  if (stored.provider === settings.provider && stored.baseUrl === (settings.baseUrl ?? null)) return stored.apiKey();
  throw new AppError("invalid_request", "The provider or its address has changed, so enter the API key again.");
}

/** Fills in a missing name or capabilities from the provider's list. */
export async function completeSettings(given: NewModel): Promise<ModelSettings> {
  const { model, capabilities, provider } = given;
  if (model && capabilities) return { ...given, model, capabilities };
  const key = keyFor(given);
  const { baseUrl, models: listed } = await discoverModels({
    provider,
    baseUrl: given.baseUrl ?? null,
    apiKey: () => key,
  });
  const wanted = capabilities?.[0] ?? "chat";
  const found = listed.find(({ name, capabilities: able }) =>
    model ? [model, `${model}:latest`].includes(name) && able.length > 0 : able.includes(wanted),
  );
  if (!found) {
    const names =
      listed
        .slice(0, 20)
        .map(({ name }) => name)
        .join(", ") || "none";
    throw new AppError("invalid_request", `The provider lists no ${model ?? `${wanted} model`}. Its models: ${names}.`);
  }
  // A server of one's own is asked for its window before every reply.
  const contextTokens = given.contextTokens ?? (provider === "openai-compatible" ? null : found.contextTokens);
  return { ...given, baseUrl, model: found.name, capabilities: capabilities ?? found.capabilities, contextTokens };
}

/** Adds a model, or changes `stored`. */
export async function saveModel(
  services: Services,
  settings: ModelSettings,
  stored?: ConfiguredModel,
): Promise<AdminModel> {
  const { apiKey: _, label, baseUrl = null, ...fields } = settings;
  const key = keyFor(settings, stored);
  for (const capability of fields.capabilities) {
    const maker = mediaMakers[capability];
    if (maker && !maker.providers.includes(fields.provider)) throw new AppError("invalid_request", maker.advice);
  }
  const values = {
    ...fields,
    baseUrl,
    label: label || fields.model,
    encryptedApiKey: key ? encryptSecret(services.secrets, key) : null,
  };
  const row = await services.db.transaction(async (tx) => {
    if (!stored && (await tx.$count(models)) >= MAX_MODELS) {
      throw new AppError("limit_exceeded", `There can be ${MAX_MODELS} models. Remove one first.`);
    }
    const saved = only(
      await (stored
        ? tx.update(models).set(values).where(eq(models.id, stored.id)).returning()
        : tx.insert(models).values(values).returning()),
    );
    const rivals = and(ne(models.id, saved.id), arrayOverlaps(models.capabilities, saved.capabilities));
    if (saved.isDefault) await tx.update(models).set({ isDefault: false }).where(rivals);
    return saved;
  });
  return withoutKey(fromRow(services, row));
}

export async function deleteModel({ db }: Services, id: string) {
  const [deleted] = await db.delete(models).where(eq(models.id, id)).returning();
  if (!deleted) throw new AppError("not_found", "There is no such model.");
  return deleted;
}
