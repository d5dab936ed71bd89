import type { AdminModel } from "@/lib/contract/model";

const providerBaseUrls = {
  openai: "https://api.openai.com/v1",
  anthropic: "https://api.anthropic.com/v1",
  google: "https://generativelanguage.googleapis.com/v1beta",
};

/** A model and how to reach it. Its key is decrypted only when asked for. */
export type ConfiguredModel = AdminModel & { apiKey(): string | undefined };

export type ModelAccount = Pick<ConfiguredModel, "provider" | "baseUrl" | "apiKey">;

/** Both are always given, or the SDKs would fill them in from the environment and send one server another's key. */
export function accountSettings({ provider, baseUrl, apiKey }: ModelAccount) {
  const baseURL = baseUrl ?? providerBaseUrls[provider === "openai-compatible" ? "openai" : provider];
  return { baseURL: baseURL.replace(/\/+$/, ""), apiKey: apiKey() ?? "" };
}
