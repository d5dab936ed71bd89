import { z } from "zod";

const modelProviders = ["openai", "openai-compatible", "anthropic", "google"] as const;
export type ModelProvider = (typeof modelProviders)[number];

export const modelCapabilities = [
  "chat",
  "tools",
  "vision",
  "image_generation",
  "audio_generation",
  "video_generation",
  "embedding",
  "transcription",
] as const;
export type ModelCapability = (typeof modelCapabilities)[number];

/** What everyone may know about a model. */
export const modelSchema = z.object({
  id: z.string(),
  label: z.string(),
  capabilities: z.array(z.enum(modelCapabilities)),
  isDefault: z.boolean(),
  hasReasoningEffort: z.boolean().describe("It takes a message's `reasoningEffort`."),
});
export type Model = z.infer<typeof modelSchema>;

export const modelSettingsSchema = z.object({
  provider: z.enum(modelProviders),
  model: z.string().trim().min(1).max(200).describe("The provider's name for it."),
  label: z.string().trim().max(100).optional(),
  baseUrl: z
    .url({ protocol: /^https?$/ })
    .max(2000)
    .nullish(),
  apiKey: z.string().trim().max(4000).optional().describe("Never shown again. Left out of a change, it is kept."),
  capabilities: z.array(z.enum(modelCapabilities)).min(1),
  contextTokens: z
    .number()
    .int()
    .min(2000)
    .max(10_000_000)
    .nullish()
    .describe("The most to use of its window. By default, all that its server reports, or else 128,000."),
  isDefault: z.boolean().default(false),
});
export type ModelSettings = z.infer<typeof modelSettingsSchema>;

/** What is left out is asked of the server: a base URL is enough. */
export const newModelSchema = modelSettingsSchema
  .partial({ model: true, capabilities: true })
  .extend({ provider: z.enum(modelProviders).default("openai-compatible") });
export type NewModel = z.infer<typeof newModelSchema>;

export const foundModelSchema = z.object({
  name: z.string(),
  capabilities: z.array(z.enum(modelCapabilities)).describe("As its server tells them, or as its name suggests."),
  contextTokens: z.number().nullable().describe("Null if the server does not tell it before the model is loaded."),
});
export type FoundModel = z.infer<typeof foundModelSchema>;

export const modelTestSchema = z.object({ ok: z.boolean(), message: z.string(), warnings: z.array(z.string()) });
export type ModelTest = z.infer<typeof modelTestSchema>;

export const adminModelSchema = modelSchema.omit({ hasReasoningEffort: true }).extend({
  provider: z.enum(modelProviders),
  model: z.string(),
  baseUrl: z.string().nullable(),
  hasApiKey: z.boolean(),
  contextTokens: z.number().nullable(),
  source: z.enum(["environment", "admin"]).describe("Models from the environment cannot be changed here."),
});
export type AdminModel = z.infer<typeof adminModelSchema>;
