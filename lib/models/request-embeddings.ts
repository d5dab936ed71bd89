import { embedMany } from "ai";
import type { Services } from "@/lib/platform/services";
import type { ConfiguredModel } from "./account";
import { accountSettings } from "./account";
import { prefixesOf, vectorKindOf } from "./embedding-prefixes";
import { requireModel } from "./list-models";
import { providerFailure } from "./provider-failure";
import { recordUsage } from "./usage";

const TIMEOUT_MS = 5 * 60_000;

export async function embeddingModelOf(model: Pick<ConfiguredModel, "provider" | "baseUrl" | "apiKey" | "model">) {
  const settings = accountSettings(model);
  if (model.provider === "google")
    return (await import("@ai-sdk/google")).createGoogle(settings).embedding(model.model);
  const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
  return createOpenAICompatible({ ...settings, name: "server" }).embeddingModel(model.model);
}

type EmbeddingRequest = {
  texts: string[];
  /** Some models embed a question differently from the passages that answer it. */
  purpose: "query" | "document";
  /** Whose usage it counts as. */
  userId?: string;
  signal?: AbortSignal;
};

/**
 * A vector for each text, in their order, from the preferred embedding model; `no_model` if there is none. Vectors
 * can be compared only with those of the same `model`.
 */
export async function requestEmbeddings(services: Services, { texts, purpose, userId, signal }: EmbeddingRequest) {
  const model = await requireModel(services, "embedding");
  const { embeddings, usage } = await embedMany({
    model: await embeddingModelOf(model),
    values: texts.map((text) => prefixesOf(model.model)[purpose] + text),
    maxParallelCalls: 2,
    providerOptions: { google: { taskType: purpose === "query" ? "RETRIEVAL_QUERY" : "RETRIEVAL_DOCUMENT" } },
    abortSignal: AbortSignal.any([signal ?? services.background.signal, AbortSignal.timeout(TIMEOUT_MS)]),
  }).catch((error) => {
    throw providerFailure(model, error);
  });
  if (userId && usage.tokens > 0) await recordUsage(services, { userId, model }, { inputTokens: usage.tokens });
  return { model: vectorKindOf(model.model), vectors: embeddings };
}
