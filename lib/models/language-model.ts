import { defaultSettingsMiddleware, type LanguageModel, wrapLanguageModel } from "ai";
import { accountSettings } from "./account";
import { patientFetch } from "./patient-fetch";
import type { ChatModel } from "./reach-model";
import { leadingThoughtsMiddleware } from "./wire/leading-thoughts";
import { reasoningDetailsExtractor } from "./wire/reasoning-details";

/** Left alone, OpenAI keeps every request and its answer. */
const unstored = defaultSettingsMiddleware({ settings: { providerOptions: { openai: { store: false } } } });

/** A provider's SDK is loaded when it is first used. */
export async function languageModelOf(model: ChatModel): Promise<LanguageModel> {
  const settings = { ...accountSettings(model), fetch: patientFetch };
  switch (model.lessons.usesResponses ? "openai" : model.provider) {
    case "openai": {
      const { createOpenAI } = await import("@ai-sdk/openai");
      return wrapLanguageModel({ model: createOpenAI(settings)(model.model), middleware: unstored });
    }
    case "anthropic":
      return (await import("@ai-sdk/anthropic")).createAnthropic(settings)(model.model);
    case "google":
      return (await import("@ai-sdk/google")).createGoogle(settings)(model.model);
    case "openai-compatible": {
      const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
      const options = { name: "server", includeUsage: true, metadataExtractor: reasoningDetailsExtractor };
      const server = createOpenAICompatible({ ...settings, ...options });
      return wrapLanguageModel({ model: server(model.model), middleware: leadingThoughtsMiddleware });
    }
  }
}
