import { experimental_getVideoStatus, experimental_startVideo, type JSONValue } from "ai";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { openRemote } from "@/lib/resolver/guarded-fetch";
import type { ConfiguredModel } from "./account";
import { accountSettings } from "./account";
import { googleMediaProvider } from "./google-media";
import { findOmniVideoUrl, isOmni, renderOmniVideo } from "./omni-video";
import { providerFailure } from "./provider-failure";

const REQUEST_TIMEOUT_MS = 60_000;
const RENDER_TIMEOUT_MS = 30 * 60_000;

export type VideoRequest = { prompt: string; aspectRatio: `${number}:${number}`; seconds?: number; image?: Uint8Array };

const videoModelOf = async (model: ConfiguredModel) => (await googleMediaProvider(model)).video(model.model);

/** Gives the provider's handle on the work. The call is billed, so it is not retried. Only Omni's, which is long, heeds `signal`. */
export async function startVideo(model: ConfiguredModel, request: VideoRequest, signal: AbortSignal) {
  const { prompt, image, aspectRatio, seconds } = request;
  try {
    if (isOmni(model)) {
      return await renderOmniVideo(model, request, AbortSignal.any([signal, AbortSignal.timeout(RENDER_TIMEOUT_MS)]));
    }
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
    if (isOmni(model)) signal.throwIfAborted();
    throw providerFailure(model, error);
  }
}

/** The finished video's address, which may hold the key. Gives nothing while it renders or the provider is away. */
export async function findVideoUrl(model: ConfiguredModel, operation: JSONValue, signal: AbortSignal) {
  const abortSignal = AbortSignal.any([signal, AbortSignal.timeout(REQUEST_TIMEOUT_MS)]);
  if (isOmni(model)) {
    return findOmniVideoUrl(model, String(operation), abortSignal).catch((error) => {
      throw providerFailure(model, error);
    });
  }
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
