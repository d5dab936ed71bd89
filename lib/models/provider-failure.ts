import { AppError, isAppError } from "@/lib/errors";
import type { ConfiguredModel } from "./account";

const MAX_REASON_CHARACTERS = 600;
const LOST = /UND_ERR_SOCKET|ECONNRESET|EPIPE|other side closed|^terminated|ended without a finish reason/;
const UNREACHABLE = /ECONNREFUSED|ENOTFOUND|EAI_AGAIN|E(HOST|NET)UNREACH|ETIMEDOUT|UND_ERR_CONNECT_TIMEOUT/;

type Failure = {
  message?: string;
  lastError?: unknown;
  status?: number;
  statusCode?: number;
  responseBody?: string;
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

/** What an error of the AI SDK or the OpenAI SDK says. `status` is there only if the provider refused. */
export function readFailure(error: unknown) {
  const failure = ((error as Failure | undefined)?.lastError ?? error ?? {}) as Failure;
  const answered = failure.statusCode ?? failure.status;
  const status = answered && answered >= 400 ? answered : undefined;
  const { message, code = "" } = status ? failure : rootCause(failure);
  const said = String(message || code || (typeof failure === "string" ? failure : "no reason was given"));
  return { status, said, code: String(code), body: failure.responseBody ?? "" };
}

export const lostConnection = ({ label }: { label: string }, cause?: unknown) =>
  new AppError("provider_failed", `The connection to ${label} was lost before it had finished. Try again.`, { cause });

export function describeSeconds(seconds: number) {
  return seconds >= 120 && seconds % 60 === 0 ? `${seconds / 60} minutes` : `${seconds} seconds`;
}

export const silenceFailure = ({ label, timeoutSeconds }: { label: string; timeoutSeconds: number }) =>
  new AppError(
    "provider_failed",
    `${label} sent nothing for ${describeSeconds(timeoutSeconds)}. Try again. If it is only slow, an admin can raise Models__TimeoutSeconds.`,
  );

/** Puts a failure into words for the user: the provider's own, without the key. */
export function providerFailure(model: Pick<ConfiguredModel, "label" | "apiKey">, error: unknown): AppError {
  if (isAppError(error)) return error;
  const { status, said, code } = readFailure(error);
  if (!status && (LOST.test(said) || LOST.test(code))) return lostConnection(model);
  const key = model.apiKey();
  const reason = (key && key.length >= 8 ? said.replaceAll(key, "[key]") : said)
    .replace(/^\d{3} /, "")
    .slice(0, MAX_REASON_CHARACTERS)
    .replace(/\.?\s*$/, ".");
  const message =
    !status && UNREACHABLE.test(`${code} ${said}`)
      ? `${model.label} cannot be reached: ${reason} An admin should check that its server runs at that address.`
      : `${model.label} ${status ? `answered ${status}` : "failed"}: ${reason} ${adviceFor(status)}`;
  return new AppError("provider_failed", message.trim());
}
