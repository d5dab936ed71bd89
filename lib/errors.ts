import { explainFailure } from "./explain-failure";

/** Every error code that a client can see, with its HTTP status. */
export const errorStatuses = {
  invalid_request: 400,
  unauthenticated: 401,
  forbidden: 403,
  not_found: 404,
  method_not_allowed: 405,
  conflict: 409,
  no_model: 409,
  expired: 410,
  precondition_failed: 412,
  too_large: 413,
  quota_exceeded: 413,
  unsupported_media_type: 415,
  range_not_satisfiable: 416,
  unreadable_file: 422,
  password_required: 422,
  limit_exceeded: 422,
  rate_limited: 429,
  internal: 500,
  provider_failed: 502,
  storage_unavailable: 503,
  unavailable: 503,
  storage_full: 507,
} as const;

export type ErrorCode = keyof typeof errorStatuses;
export type ErrorBody = { code: ErrorCode; message: string };

/** A failure whose message is shown to the user: it says what went wrong and what to do, and holds no secret. */
export class AppError extends Error {
  readonly code: ErrorCode;
  readonly headers: Record<string, string>;

  constructor(code: ErrorCode, message: string, options: ErrorOptions & { headers?: Record<string, string> } = {}) {
    super(message, options);
    this.name = "AppError";
    this.code = code;
    this.headers = options.headers ?? {};
  }
}

/** Goes by name and code, not by class, because errors cross bundles and worker processes. */
export function isAppError(error: unknown, code?: ErrorCode): error is AppError {
  const candidate = error as Partial<AppError> | null | undefined;
  return candidate?.name === "AppError" && (code === undefined || candidate.code === code);
}

/** What the user may be told about any failure. */
export function describeError(error: unknown): ErrorBody {
  if (isAppError(error)) return { code: error.code, message: error.message };
  return (
    explainFailure(error) ?? {
      code: "internal",
      message: "Something went wrong on the server. Try again; the server's log has the cause.",
    }
  );
}
