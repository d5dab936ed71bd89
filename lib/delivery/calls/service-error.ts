/**
 * What a failed call means for the next one.
 * - `retry`: nothing went out, and asking again may work.
 * - `permanent`: nothing went out, and asking again will not help.
 * - `unknown`: it may have gone out, so it must not be sent again.
 */
export type FailureKind = "retry" | "permanent" | "unknown";

type Details = ErrorOptions & {
  code?: string;
  /** The wait that the service asked for. */
  waitSeconds?: number;
};

/** A failure at an outside service, in words for the person who asked. */
export class ServiceError extends Error {
  readonly kind: FailureKind;
  readonly code: string;
  readonly waitSeconds: number | undefined;

  constructor(kind: FailureKind, message: string, details: Details = {}) {
    super(message, details);
    this.name = "ServiceError";
    this.kind = kind;
    this.code = details.code ?? (kind === "unknown" ? "outcome_unknown" : "provider_failed");
    this.waitSeconds = details.waitSeconds;
  }
}

export function isServiceError(error: unknown, kind?: FailureKind): error is ServiceError {
  return error instanceof ServiceError && (kind === undefined || error.kind === kind);
}

/** Our explanation, followed by the service's own words when it gave any. */
export function quoting(explanation: string, service: string, words: string | null | undefined): string {
  return words ? `${explanation} ${service} said: “${words.slice(0, 500)}”` : explanation;
}
