import { DetailedError, type HttpRequest, type HttpResponse, Upload } from "tus-js-client";
import { ApiError, api } from "./api";
import type { UploadOptions } from "./upload-file";

// Below the 100 MB that common proxies allow in one request.
const chunkSize = 64 * 1024 * 1024;
// About ten minutes without progress: enough for a restart of the server, or a change of network.
const retryDelays = [0, 1000, 2000, 4000, ...Array<number>(120).fill(5000)];

/** Uploads with tus. It carries on after a dropped connection, and after a reload when the same file is chosen again. */
export async function uploadResumably(file: File, { signal, onProgress, ...place }: Omit<UploadOptions, "ifNewest">) {
  const finished = Promise.withResolvers<HttpResponse>();
  const given = Object.entries({ filename: file.name, filetype: file.type, ...place }).filter(([, value]) => value);
  const upload = new Upload(file, {
    endpoint: "/api/uploads",
    metadata: Object.fromEntries(given),
    fingerprint: async () => JSON.stringify([given, file.size, file.lastModified]),
    removeFingerprintOnSuccess: true,
    chunkSize,
    retryDelays,
    onAfterResponse: keepUploadThroughOutage,
    onShouldRetry: (error) => isTemporary(error.originalResponse?.getStatus() ?? 0),
    onProgress: (sent, total) => onProgress?.(sent / total),
    onSuccess: ({ lastResponse }) => finished.resolve(lastResponse),
    onError: (error) => finished.reject(toApiError(error)),
  });

  const [previous] = await upload.findPreviousUploads();
  if (previous) upload.resumeFromPreviousUpload(previous);
  signal?.throwIfAborted();
  signal?.addEventListener("abort", () => {
    // If the server cannot be told, it clears the upload when that expires.
    upload.abort(true).catch(() => {});
    finished.reject(signal.reason);
  });
  upload.start();

  const artifactId = (await finished.promise).getHeader("Artifact-Id") ?? "";
  return api("GET /api/artifacts/{id}/metadata", { params: { id: artifactId } });
}

const isTemporary = (status: number) => [0, 408, 409, 429, 500, 502, 503, 504].includes(status);

/** The client would take any failed status check to mean that the upload is gone, and start again from nothing. */
function keepUploadThroughOutage(request: HttpRequest, response: HttpResponse) {
  if (request.getMethod() === "HEAD" && isTemporary(response.getStatus())) throw new ApiError(response.getStatus());
}

function toApiError(error: Error) {
  const response = error instanceof DetailedError ? error.originalResponse : null;
  if (!response) return new ApiError(0, undefined, { cause: error });
  const isOurs = response.getHeader("Content-Type")?.startsWith("application/json") && response.getBody();
  return new ApiError(response.getStatus(), isOurs ? JSON.parse(response.getBody()).error : undefined);
}
