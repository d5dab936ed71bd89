import { experimental_getVideoStatus, experimental_startVideo, type JSONValue } from "ai";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { openRemote } from "@/lib/resolver/guarded-fetch";
import type { ConfiguredModel } from "./account";
import { accountSettings } from "./account";
import { googleMediaProvider } from "./google-media";
import { providerFailure } from "./provider-failure";

const REQUEST_TIMEOUT_MS = 60_000;

export type VideoRequest = { prompt: string; aspectRatio: `${number}:${number}`; seconds?: number; image?: Uint8Array };

const videoModelOf = async (model: ConfiguredModel) => (await googleMediaProvider(model)).video(model.model);

/** Gives the provider's handle on the work. The call is billed, so it is neither retried nor cut short by a stop. */
export async function startVideo(model: ConfiguredModel, { prompt, image, aspectRatio, seconds }: VideoRequest) {
  try {
    const { operation } = await experimental_startVideo({
      model: await videoModelOf(model),
      prompt: image ? { text: prompt, image } : prompt,
      aspectRatio,
      duration: seconds,
      maxRetries: 0,
      abortSignal: AbortSignal.timeout(REQUEST_TIMEOUT_MS),
    });
    return operation;
  } catch (error) {
    throw providerFailure(model, error);
  }
}

/** The finished video's address, which may hold the key. Gives nothing while it renders or the provider is away. */
export async function findVideoUrl(model: ConfiguredModel, operation: JSONValue, signal: AbortSignal) {
  const abortSignal = AbortSignal.any([signal, AbortSignal.timeout(REQUEST_TIMEOUT_MS)]);
  const status = await experimental_getVideoStatus(await videoModelOf(model), {
    operation,
    abortSignal,
    maxRetries: 0,
  }).catch((error) => {
    signal.throwIfAborted();
    if (error.isRetryable || abortSignal.aborted) return undefined;
    throw providerFailure(model, error);
  });
  if (status?.status === "error") throw providerFailure(model, status.error.replace(/^Video generation failed: /, ""));
  if (status?.status !== "completed") return undefined;
  const [video] = status.videos;
  if (video?.type !== "url") throw new AppError("provider_failed", `${model.label} returned no video. Try again.`);
  return video.url;
}

/** Under the address rules, but for the model's own host, which an admin has named. */
export function openVideo({ config }: Services, model: ConfiguredModel, url: string, signal: AbortSignal) {
  const allowedPrivateHosts = [...config.Artifacts__AllowedPrivateHosts, new URL(accountSettings(model).baseURL).host];
  return openRemote(url, { allowedPrivateHosts, maxBytes: config.Artifacts__MaxSizeBytes, signal });
}
