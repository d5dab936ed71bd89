/** The server's `{ error: { code, message } }`. A request that never arrived has the status 0. */
export class ApiError extends Error {
  readonly code: string;
  readonly status: number;

  constructor(status: number, error?: { code: string; message: string }, options?: ErrorOptions) {
    const unexplained = status
      ? `The server answered with status ${status}. Try again.`
      : "Vitrine cannot be reached. Check your connection and try again.";
    super(error?.message ?? unexplained, options);
    this.name = "ApiError";
    this.code = error?.code ?? "unavailable";
    this.status = status;
  }
}

type ApiOptions = Omit<RequestInit, "body"> & { json?: unknown; body?: BodyInit };

/** `fetch` that throws an ApiError unless it succeeded. With a body, the method defaults to POST. */
export async function request(path: string, { json, ...init }: ApiOptions = {}): Promise<Response> {
  const headers = new Headers(init.headers);
  if (json !== undefined) headers.set("Content-Type", "application/json");
  const body = json === undefined ? init.body : JSON.stringify(json);
  const response = await fetch(path, { method: body === undefined ? "GET" : "POST", ...init, headers, body }).catch(
    (cause) => {
      throw init.signal?.aborted ? cause : new ApiError(0, undefined, { cause });
    },
  );
  if (response.ok) return response;
  const failure = await response.json().catch(() => undefined);
  throw new ApiError(response.status, failure?.error);
}

/** A request whose reply is JSON, or empty. */
export async function api<Result = void>(path: string, options?: ApiOptions): Promise<Result> {
  const response = await request(path, options);
  return response.status === 204 ? (undefined as Result) : response.json();
}

/** Adds the parameters that have a value to a path. */
export function withQuery(path: string, query: Record<string, string | number | boolean | null | undefined> = {}) {
  const parameters = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined && value !== null && value !== "") parameters.set(name, String(value));
  }
  if (parameters.size === 0) return path;
  return `${path}${path.includes("?") ? "&" : "?"}${parameters}`;
}

export function errorMessage(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
