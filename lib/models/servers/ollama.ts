import { z } from "zod";
import { chatCapabilities, maybe, maybeTokens, type ServerKind } from "./server-kind";

/** Ollama's default on a machine with less than 24 GiB of video memory. */
const DEFAULT_WINDOW_TOKENS = 4096;

const runningSchema = z.object({ models: z.array(z.object({ name: z.string(), context_length: maybeTokens })) });
const shownSchema = z.object({
  capabilities: maybe(z.array(z.string())),
  parameters: maybe(z.string()),
  remote_host: maybe(z.string()),
  model_info: maybe(z.record(z.string(), z.unknown())),
});

const withTag = (name: string) => (name.includes(":") ? name : `${name}:latest`).toLowerCase();

export const ollama: ServerKind = {
  name: "Ollama",
  recognises: async (_owner, ask) => runningSchema.safeParse(await ask("/api/ps")).success,
  describe: (names, ask) =>
    Promise.all(
      names.map(async (model) => {
        const able = shownSchema.safeParse(await ask("/api/show", { model })).data?.capabilities;
        if (!able) return {};
        if (able.includes("embedding")) return { capabilities: ["embedding" as const] };
        return { capabilities: chatCapabilities(able.includes("tools"), able.includes("vision")) };
      }),
    ),
  // The window depends on the server's settings and memory, so only a loaded model tells it. Past it, Ollama drops
  // messages without an error.
  async windowOf(model, ask) {
    await ask("/api/generate", { model });
    const running = runningSchema.safeParse(await ask("/api/ps")).data?.models;
    const loaded = running?.find(({ name }) => withTag(name) === withTag(model))?.context_length;
    if (loaded) return loaded;
    const { remote_host, model_info = {} } = shownSchema.safeParse(await ask("/api/show", { model })).data ?? {};
    const trained = Object.entries(model_info).find(([key]) => key.endsWith(".context_length"))?.[1];
    return remote_host ? maybeTokens.parse(trained) : DEFAULT_WINDOW_TOKENS;
  },
  // Left out of a Chat Completions request, both are taken as 1, whatever the model's Modelfile says.
  async samplingOf(model, ask) {
    const parameters = shownSchema.safeParse(await ask("/api/show", { model })).data?.parameters ?? "";
    const read = (pattern: RegExp, usual: number) => Number(pattern.exec(parameters)?.[1] ?? usual);
    return { temperature: read(/^temperature +([\d.]+)/m, 0.8), topP: read(/^top_p +([\d.]+)/m, 0.9) };
  },
  windowAdvice: "Start Ollama with OLLAMA_CONTEXT_LENGTH=16384 or more.",
};
