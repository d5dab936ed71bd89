import { AppError } from "@/lib/errors";
import { accountSettings, type ConfiguredModel } from "./account";
import { patientFetch } from "./patient-fetch";
import type { VideoRequest } from "./request-video";

/** Gemini Omni is asked through the Interactions API, where Veo has long-running operations. */
export const isOmni = ({ model }: ConfiguredModel) => model.startsWith("gemini-omni");

/** One long request renders the video. Gives its name among the account's files: over 4 MB, it cannot come inline. */
export async function renderOmniVideo(model: ConfiguredModel, request: VideoRequest, abortSignal: AbortSignal) {
  const { prompt, image, aspectRatio, seconds } = request;
  const { createGoogle } = await import("@ai-sdk/google");
  const omni = createGoogle({ ...accountSettings(model), fetch: patientFetch }).interactions(model.model);
  const format = { type: "video", delivery: "uri", aspectRatio, duration: seconds ? `${seconds}s` : undefined };
  const firstFrame = image ? [{ type: "file", mediaType: "image", data: { type: "data", data: image } } as const] : [];
  // Not `generateText`, which would fetch the file itself, before it is ready and without the key.
  const { content } = await omni.doGenerate({
    prompt: [{ role: "user", content: [...firstFrame, { type: "text", text: prompt }] }],
    providerOptions: { google: { responseFormat: [format] } },
    abortSignal,
  });
  const [url] = content.flatMap((part) => (part.type === "file" && part.data.type === "url" ? part.data.url : []));
  const file = url && /files\/[\w-]+/.exec(url.pathname)?.[0];
  if (file) return file;
  const said = content.flatMap((part) => (part.type === "text" ? part.text : [])).join(" ");
  throw new AppError(
    "provider_failed",
    `${model.label} returned no video. ${said.slice(0, 600) || "Try other words."}`,
  );
}

/** The file's address, which holds the key. Gives nothing while Google prepares it or is away. */
export async function findOmniVideoUrl(model: ConfiguredModel, file: string, signal: AbortSignal) {
  const { baseURL, apiKey } = accountSettings(model);
  const response = await fetch(`${baseURL}/${file}`, {
    headers: { "x-goog-api-key": apiKey },
    redirect: "error",
    signal,
  }).catch(() => undefined);
  if (!response || response.status === 429 || response.status >= 500) return undefined;
  const { state, error } = await response.json().catch(() => ({}));
  if (!response.ok || state === "FAILED") throw { status: response.status, message: error?.message };
  return state === "ACTIVE"
    ? `${baseURL}/${file}:download?${new URLSearchParams({ alt: "media", key: apiKey })}`
    : undefined;
}
