import { AppError, isAppError } from "@/lib/errors";
import type { ConfiguredModel } from "./list-models";

const MAX_REASON_CHARACTERS = 600;

type Failure = {
  message?: string;
  lastError?: unknown;
  status?: number;
  statusCode?: number;
  cause?: unknown;
  code?: string;
};

function adviceFor(status: number | undefined) {
  if (status === 401 || status === 403) return "An admin should check its API key.";
  if (status === 404) return "An admin should check its name and address.";
  if (status === 429) return "Wait a moment and try again.";
  if (status === undefined || status >= 500) return "Try again.";
  return "";
}

const rootCause = (failure: Failure): Failure => (failure.cause instanceof Error ? rootCause(failure.cause) : failure);

/** Puts a failure of the AI SDK or the OpenAI SDK into words for the user: the provider's own, without the key. */
export function providerFailure(model: Pick<ConfiguredModel, "label" | "apiKey">, error: unknown): AppError {
  if (isAppError(error)) return error;
  const failure = ((error as Failure | undefined)?.lastError ?? error ?? {}) as Failure;
  const status = failure.statusCode ?? failure.status;
  const { message, code } = status ? failure : rootCause(failure);
  const key = model.apiKey();
  const said = String(message || code || (typeof failure === "string" ? failure : "no reason was given"));
  const reason = (key && key.length >= 8 ? said.replaceAll(key, "[key]") : said)
    .replace(/^\d{3} /, "")
    .slice(0, MAX_REASON_CHARACTERS)
    .replace(/\.?\s*$/, ".");
  const what = status && status >= 400 ? `answered ${status}` : "failed";
  return new AppError("provider_failed", `${model.label} ${what}: ${reason} ${adviceFor(status)}`.trim());
}
