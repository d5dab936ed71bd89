import type { LanguageModel } from "ai";
import type { ConfiguredModel } from "./list-models";

const providerBaseUrls = {
  openai: "https://api.openai.com/v1",
  anthropic: "https://api.anthropic.com/v1",
  google: "https://generativelanguage.googleapis.com/v1beta",
};

export type ModelAccount = Pick<ConfiguredModel, "provider" | "baseUrl" | "apiKey">;

/** Both are always given, or the SDKs would fill them in from the environment and send one server another's key. */
export function accountSettings({ provider, baseUrl, apiKey }: ModelAccount) {
  const baseURL = baseUrl ?? providerBaseUrls[provider === "openai-compatible" ? "openai" : provider];
  return { baseURL: baseURL.replace(/\/+$/, ""), apiKey: apiKey() ?? "" };
}

/** A provider's SDK is loaded when it is first used. OpenAI-compatible servers get Chat Completions. */
export async function languageModelOf(model: ModelAccount & Pick<ConfiguredModel, "model">): Promise<LanguageModel> {
  const settings = accountSettings(model);
  switch (model.provider) {
    case "openai":
      return (await import("@ai-sdk/openai")).createOpenAI(settings)(model.model);
    case "anthropic":
      return (await import("@ai-sdk/anthropic")).createAnthropic(settings)(model.model);
    case "google":
      return (await import("@ai-sdk/google")).createGoogle(settings)(model.model);
    case "openai-compatible": {
      const { createOpenAICompatible } = await import("@ai-sdk/openai-compatible");
      return createOpenAICompatible({ ...settings, name: "server", includeUsage: true })(model.model);
    }
  }
}
