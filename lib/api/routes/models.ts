import { z } from "zod";
import { recordAudit } from "@/lib/auth/audit";
import { testModel } from "@/lib/chat/test-model";
import {
  adminModelSchema,
  foundModelSchema,
  modelSchema,
  modelSettingsSchema,
  modelTestSchema,
  newModelSchema,
} from "@/lib/contract/model";
import { hasReasoningEffort } from "@/lib/models/has-reasoning-effort";
import {
  completeSettings,
  deleteModel,
  findModel,
  keyFor,
  listModelsWithDefaults,
  saveModel,
  withoutKey,
} from "@/lib/models/manage-models";
import { discoverModels } from "@/lib/models/servers/discover-models";
import { parseInput } from "@/lib/parse-input";
import type { Services } from "@/lib/platform/services";
import { listTools } from "@/lib/tools/list-tools";
import { route } from "../route";

const storedId = { id: z.string().max(200).optional().describe("Uses this model's key, when `apiKey` is left out.") };
const accountSchema = newModelSchema.pick({ provider: true, baseUrl: true, apiKey: true }).extend(storedId);
const changesSchema = modelSettingsSchema.extend({ isDefault: modelSettingsSchema.shape.isDefault.unwrap() }).partial();

async function accountOf(services: Services, { id, ...settings }: z.infer<typeof accountSchema>) {
  const key = keyFor(settings, id ? await findModel(services, id) : undefined);
  return { provider: settings.provider, baseUrl: settings.baseUrl ?? null, apiKey: () => key };
}

export const modelRoutes = [
  route({
    method: "GET",
    path: "/api/models",
    summary: "List the models that are set up",
    access: "signed-in",
    response: z.object({ models: z.array(modelSchema) }),
    handle: async ({ services }) => ({
      models: (await listModelsWithDefaults(services)).map((model) =>
        modelSchema.parse({ ...model, hasReasoningEffort: hasReasoningEffort(model) }),
      ),
    }),
  }),
  route({
    method: "GET",
    path: "/api/admin/models",
    summary: "List the models with their settings, but never their keys",
    access: "admin",
    response: z.object({ models: z.array(adminModelSchema) }),
    handle: async ({ services }) => ({ models: await listModelsWithDefaults(services) }),
  }),
  route({
    method: "POST",
    path: "/api/admin/models",
    summary: "Add a model; given only a base URL, the best of those that its server lists",
    access: "admin",
    body: newModelSchema,
    response: adminModelSchema,
    status: 201,
    async handle({ services, principal, body }) {
      const model = await saveModel(services, await completeSettings(body));
      await recordAudit(services, principal, { action: "model.added", target: model.label });
      return model;
    },
  }),
  route({
    method: "PATCH",
    path: "/api/admin/models/{id}",
    summary: "Change a model",
    access: "admin",
    body: changesSchema,
    response: adminModelSchema,
    async handle({ services, principal, params, body }) {
      const stored = await findModel(services, params.id);
      const model = await saveModel(
        services,
        parseInput(modelSettingsSchema, { ...withoutKey(stored), ...body }, "The model"),
        stored,
      );
      await recordAudit(services, principal, { action: "model.changed", target: model.label });
      return model;
    },
  }),
  route({
    method: "DELETE",
    path: "/api/admin/models/{id}",
    summary: "Remove a model",
    access: "admin",
    async handle({ services, principal, params }) {
      const { label } = await deleteModel(services, params.id);
      await recordAudit(services, principal, { action: "model.removed", target: label });
    },
  }),
  route({
    method: "POST",
    path: "/api/admin/models/test",
    summary: "Test a model's settings without saving them",
    access: "admin",
    body: modelSettingsSchema.extend(storedId),
    response: modelTestSchema,
    async handle({ services, principal, body }) {
      const model = { ...body, label: body.label || body.model, contextTokens: body.contextTokens ?? null };
      const tools = await listTools(services, { ...principal, scopes: ["tools"] });
      return testModel(services.config, { ...model, ...(await accountOf(services, body)) }, tools);
    },
  }),
  route({
    method: "POST",
    path: "/api/admin/models/discover",
    summary: "Ask a provider which models it has",
    access: "admin",
    body: accountSchema,
    response: z.object({
      models: z.array(z.string()).describe("Their names, with the best choice for chat first."),
      details: z.array(foundModelSchema),
      baseUrl: z.string().nullable().describe("With /v1 added, if they were found there."),
      server: z.string().nullable().describe("Ollama, llama.cpp, LM Studio or vLLM, if it is one of them."),
    }),
    async handle({ services, body }) {
      const { models, baseUrl, server } = await discoverModels(await accountOf(services, body));
      return { models: models.map(({ name }) => name), details: models, baseUrl, server: server?.name ?? null };
    },
  }),
];
