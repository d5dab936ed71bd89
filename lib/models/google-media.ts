import { AppError } from "@/lib/errors";
import type { ConfiguredModel } from "./account";
import { accountSettings } from "./account";

type Answer = {
  promptFeedback?: { blockReason?: string };
  candidates?: { finishReason?: string; content?: { parts?: unknown[] } }[];
  response?: { generateVideoResponse?: { raiMediaFilteredReasons?: string[] } };
};

function refusalIn({ promptFeedback, candidates: [candidate] = [], response }: Answer) {
  const code = promptFeedback?.blockReason ?? (candidate?.content?.parts?.length ? undefined : candidate?.finishReason);
  if (code) return `Its reason is "${code.toLowerCase().replaceAll("_", " ")}". Try other words.`;
  return response?.generateVideoResponse?.raiMediaFilteredReasons?.join(" ");
}

/** Google refuses speech and video with a 200 whose reason the SDK drops, so it is read on the way in. */
export async function googleMediaProvider(model: ConfiguredModel) {
  const { createGoogle } = await import("@ai-sdk/google");
  return createGoogle({
    ...accountSettings(model),
    async fetch(url, init) {
      const response = await fetch(url, init);
      const refusal = response.ok && refusalIn(await response.clone().json());
      if (refusal) throw new AppError("provider_failed", `${model.label} declined to make this. ${refusal}`);
      return response;
    },
  });
}
