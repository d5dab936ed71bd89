import { asc } from "drizzle-orm";
import { models } from "@/db/schema/models";
import type { ModelCapability } from "@/lib/contract/model";
import { AppError } from "@/lib/errors";
import { decryptSecret } from "@/lib/platform/secrets";
import type { Services } from "@/lib/platform/services";
import type { ConfiguredModel } from "./account";
import { environmentModels } from "./environment-models";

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
  const all = [...(await environmentModels(services.config)), ...rows.map((row) => fromRow(services, row))];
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
