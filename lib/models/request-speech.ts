import { generateSpeech } from "ai";
import type { Services } from "@/lib/platform/services";
import type { ConfiguredModel } from "./account";
import { accountSettings } from "./account";
import { googleMediaProvider } from "./google-media";
import { requireModel } from "./list-models";
import { providerFailure } from "./provider-failure";
import { reserveUsage } from "./usage";

const TIMEOUT_MS = 5 * 60_000;

async function speechModelOf(model: ConfiguredModel) {
  if (model.provider === "google") return (await googleMediaProvider(model)).speech(model.model);
  return (await import("@ai-sdk/openai")).createOpenAI(accountSettings(model)).speech(model.model);
}

type SpeechRequest = { userId: string; text: string; voice?: string; instructions?: string; signal: AbortSignal };

/** Has the preferred speech model read a text: MP3 from OpenAI, WAV from Google. It counts as one of the day's images. */
export async function requestSpeech(services: Services, { userId, signal, ...speech }: SpeechRequest) {
  const model = await requireModel(services, "audio_generation");
  const refund = await reserveUsage(services, { userId, model }, "images");
  try {
    const abortSignal = AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]);
    const { audio } = await generateSpeech({ model: await speechModelOf(model), ...speech, abortSignal });
    return { bytes: audio.uint8Array, extension: audio.format };
  } catch (error) {
    await refund();
    throw providerFailure(model, error);
  }
}
