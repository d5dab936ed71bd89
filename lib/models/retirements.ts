import type { ConfiguredModel } from "./account";

/** What to do about a model that its provider has ended or is about to. */
export function retirementOf({ provider, baseUrl, model }: Pick<ConfiguredModel, "provider" | "baseUrl" | "model">) {
  if (baseUrl) return undefined;
  if (provider === "openai" && /^(tts-1|gpt-4o-mini-tts)/.test(model)) {
    return "OpenAI's speech models end on 2027-01-06. Use Google's gemini-3.8-flash-tts, or a compatible server.";
  }
  if (provider === "google" && model.startsWith("veo")) {
    return "Veo is reported to have left the Gemini API on 2026-10-22. Use gemini-omni-1.1-flash.";
  }
  return undefined;
}
