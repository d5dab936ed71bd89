import { transcribe } from "ai";
import type { Services } from "@/lib/platform/services";
import type { ConfiguredModel } from "./account";
import { accountSettings } from "./account";
import { requireModel } from "./list-models";
import { patientFetch } from "./patient-fetch";
import { providerFailure } from "./provider-failure";
import { reserveUsage } from "./usage";

const TIMEOUT_MS = 15 * 60_000;

async function transcriptionModelOf(model: ConfiguredModel) {
  const settings = { ...accountSettings(model), fetch: patientFetch };
  if (model.provider === "google")
    return (await import("@ai-sdk/google")).createGoogle(settings).transcription(model.model);
  return (await import("@ai-sdk/openai")).createOpenAI(settings).transcription(model.model);
}

type TranscriptRequest = { userId: string; audio: Uint8Array; signal: AbortSignal };

/**
 * What is said in a recording, from the preferred transcription model. `segments` is empty when the model tells no
 * times. It counts as one of the day's images.
 */
export async function requestTranscript(services: Services, { userId, audio, signal }: TranscriptRequest) {
  const model = await requireModel(services, "transcription");
  const refund = await reserveUsage(services, { userId, model }, "images");
  try {
    const { text, segments, language, durationInSeconds } = await transcribe({
      model: await transcriptionModelOf(model),
      audio,
      // OpenAI's `gpt-…` models refuse to be asked for times.
      providerOptions: /^gpt-/.test(model.model) ? {} : { openai: { responseFormat: "verbose_json" } },
      abortSignal: AbortSignal.any([signal, AbortSignal.timeout(TIMEOUT_MS)]),
    });
    return { text, segments, language, durationSeconds: durationInSeconds };
  } catch (error) {
    await refund();
    throw providerFailure(model, error);
  }
}
