import { z } from "zod";
import { type AskServer, chatCapabilities, maybe, maybeTokens, type ServerKind } from "./server-kind";

/** What LM Studio gives a model that it loads on demand, unless it was told otherwise. */
const DEFAULT_WINDOW_TOKENS = 4096;

const listSchema = z.object({
  data: z.array(
    z.object({
      id: z.string(),
      type: maybe(z.string()),
      capabilities: maybe(z.array(z.string())),
      loaded_context_length: maybeTokens,
    }),
  ),
});

const listModels = async (ask: AskServer) => listSchema.safeParse(await ask("/api/v0/models")).data?.data ?? [];

export const lmStudio: ServerKind = {
  name: "LM Studio",
  recognises: (owner) => owner === "organization_owner",
  async describe(names, ask) {
    const listed = await listModels(ask);
    return names.map((name) => {
      const model = listed.find(({ id }) => id === name);
      if (!model) return {};
      if (model.type === "embeddings") return { capabilities: ["embedding"] };
      const capabilities = chatCapabilities(model.capabilities?.includes("tool_use") ?? false, model.type === "vlm");
      return { capabilities, contextTokens: model.loaded_context_length };
    });
  },
  windowOf: async (name, ask) =>
    (await listModels(ask)).find(({ id }) => id === name)?.loaded_context_length ?? DEFAULT_WINDOW_TOKENS,
  windowAdvice: "Load the model in LM Studio with a context length of 16384 or more.",
};
