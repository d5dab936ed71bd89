import { z } from "zod";
import { chatCapabilities, maybe, maybeTokens, type ServerKind } from "./server-kind";

const propsSchema = z.object({
  default_generation_settings: maybe(z.object({ n_ctx: maybeTokens })),
  modalities: maybe(z.object({ vision: z.boolean() })),
  chat_template_caps: maybe(z.object({ supports_tools: z.boolean() })),
});

export const llamaCpp: ServerKind = {
  name: "llama.cpp",
  recognises: (owner) => owner === "llamacpp",
  async describe(names, ask) {
    // A server with several models would load each one that it is asked about.
    const props = names.length === 1 ? propsSchema.safeParse(await ask("/props")).data : undefined;
    if (!props?.modalities) return [];
    const capabilities = chatCapabilities(props.chat_template_caps?.supports_tools ?? true, props.modalities.vision);
    return [{ capabilities, contextTokens: props.default_generation_settings?.n_ctx }];
  },
  async windowOf(model, ask) {
    const props = propsSchema.safeParse(await ask(`/props?${new URLSearchParams({ model })}`)).data;
    return props?.default_generation_settings?.n_ctx;
  },
  windowAdvice: "Start llama-server with -c 16384 or more.",
};
