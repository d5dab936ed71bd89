import type {
  ApiUrl,
  BodyOf,
  Endpoint,
  GetPath,
  NoOthers,
  Optional,
  ParamsOf,
  ResultAt,
  ResultOf,
  Source,
} from "./endpoints";
import { reportUnauthenticated } from "./session-watch";
import { wordForPeople } from "./word-for-people";

/** The server's `{ error: { code, message } }`. A request that never arrived has the status 0. */
export class ApiError extends Error {
  readonly code: string;
  readonly status: number;
  /** As the server said it. `message` is worded for a person. */
  readonly original: string;

  constructor(status: number, error?: { code: string; message: string }, options?: ErrorOptions) {
    const unexplained = status
      ? `The server answered with status ${status}. Try again.`
      : "Vitrine cannot be reached. Check your connection and try again.";
    super(error ? wordForPeople(error.message) : unexplained, options);
    this.original = error?.message ?? unexplained;
    this.name = "ApiError";
    this.code = error?.code ?? "unavailable";
    this.status = status;
  }
}

/** `fetch` that throws an ApiError unless it succeeded. It is for bytes; `api` is for JSON. */
export async function request(url: string, init: RequestInit = {}): Promise<Response> {
  const response = await fetch(url, init).catch((cause) => {
    throw init.signal?.aborted ? cause : new ApiError(0, undefined, { cause });
  });
  if (response.ok) return response;
  if (response.status === 401) reportUnauthenticated();
  const failure = await response.json().catch(() => undefined);
  throw new ApiError(response.status, failure?.error);
}

type Part<Name extends string, Value> = unknown extends Value
  ? unknown
  : [Value] extends [undefined]
    ? unknown
    : Record<never, never> extends Value
      ? { [Key in Name]?: Value }
      : { [Key in Name]: Value };

type CallOptions<Key extends Endpoint> = Omit<RequestInit, "method"> &
  Part<"params", ParamsOf<Key>> &
  Part<"json", BodyOf<Key>>;

type CallArguments<Key extends Endpoint, Json> = Optional<
  CallOptions<Key>,
  CallOptions<Key> & { json?: Json & NoOthers<Json, BodyOf<Key>> }
>;

/** As `api`, but gives the response unread, such as an event stream. */
export function send<Key extends Endpoint, Json>(endpoint: Key, ...[options]: CallArguments<Key, Json>) {
  const { params, json, ...init } = (options ?? {}) as RequestInit & { params?: Params; json?: unknown };
  const [method, path = ""] = endpoint.split(" ");
  const headers = new Headers(init.headers);
  if (json !== undefined) headers.set("Content-Type", "application/json");
  const body = json === undefined ? init.body : JSON.stringify(json);
  return request(fillPath(path, params), { ...init, method, headers, body });
}

const readJson = (response: Response) => (response.status === 204 ? undefined : response.json());

/** Calls a route: `api("PATCH /api/projects/{id}", { params: { id }, json: { name } })`. */
export async function api<Key extends Endpoint, Json>(
  endpoint: Key,
  ...options: CallArguments<Key, Json>
): Promise<ResultOf<Key>> {
  return readJson(await send<Key, Json>(endpoint, ...options));
}

/** Fetches an address that `apiUrl` or a viewer's `viewUrl` has made. */
export async function getJson<From extends Source>(from: From, init?: RequestInit): Promise<ResultAt<From>> {
  return readJson(await request(from, init));
}

/** The address of a GET route, for `useApi`, a link or a picture: `apiUrl("/api/projects/{id}", { id })`. */
export function apiUrl<Path extends GetPath, Given>(
  path: Path,
  ...[params]: Optional<
    ParamsOf<`GET ${Path}`>,
    ParamsOf<`GET ${Path}`> & Given & NoOthers<Given, ParamsOf<`GET ${Path}`>>
  >
) {
  return fillPath(path, params as Params) as ApiUrl<ResultOf<`GET ${Path}`>>;
}

type Params = Record<string, string | number | boolean | null | undefined>;

/** The parameters that the path does not name make up the query. */
function fillPath(path: string, params: Params = {}) {
  const query = Object.entries(params).filter(([name]) => !path.includes(`{${name}}`));
  const filled = path.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(String(params[name])));
  return withQuery(filled, Object.fromEntries(query));
}

/** Adds the parameters that have a value to a path. */
export function withQuery(path: string, query: Params = {}) {
  const parameters = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined && value !== null && value !== "") parameters.set(name, String(value));
  }
  if (parameters.size === 0) return path;
  // The URL is also the key of a cached or preloaded answer, so it has one spelling.
  parameters.sort();
  return `${path}${path.includes("?") ? "&" : "?"}${parameters}`;
}

/** `labels` are a form's words for the fields that the error may name. */
export function errorMessage(error: unknown, labels?: Record<string, string>): string {
  if (labels && error instanceof ApiError) return wordForPeople(error.original, labels);
  return error instanceof Error ? error.message : String(error);
}
