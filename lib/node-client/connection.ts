import http, { type IncomingMessage } from "node:http";
import https from "node:https";
import { Readable } from "node:stream";
import { text } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";
import { isOutage, VitrineError } from "./vitrine-error";

const SILENCE_SECONDS = 300;
const MAX_PAUSE_MS = 10_000;

type RequestOptions = {
  query?: Record<string, string | number | undefined>;
  headers?: Record<string, string | number>;
  json?: unknown;
  body?: AsyncIterable<Uint8Array>;
  /** The longest that no byte may pass; 0 for no limit. */
  silenceSeconds?: number;
  signal?: AbortSignal;
};

export type Connection = ReturnType<typeof createConnection>;

/** Requests under one bearer token. On node:http, because `fetch` keeps all of an upload in memory. */
export function createConnection(baseUrl: string, token: string, advice = "") {
  const unreachable = (cause: unknown) =>
    new VitrineError("unreachable", `Vitrine could not be reached at ${baseUrl}. ${advice}`.trim(), { cause });

  function open(method: string, path: string, options: RequestOptions) {
    const { query = {}, json, body, silenceSeconds = SILENCE_SECONDS, signal } = options;
    const url = new URL(baseUrl + path);
    for (const [name, value] of Object.entries(query)) if (value !== undefined) url.searchParams.set(name, `${value}`);
    const headers = {
      accept: "application/json",
      authorization: `Bearer ${token}`,
      ...(json !== undefined && { "content-type": "application/json" }),
      ...options.headers,
    };
    return new Promise<IncomingMessage>((resolve, reject) => {
      const request = (url.protocol === "https:" ? https : http).request(url, { method, headers, signal }, resolve);
      request.setTimeout(silenceSeconds * 1000, () => request.destroy(new Error("No answer")));
      request.on("error", (cause) => reject(signal?.aborted ? signal.reason : unreachable(cause)));
      if (!body) return void request.end(JSON.stringify(json));
      const source = Readable.from(body, { objectMode: false });
      source.on("error", (error) => {
        reject(error);
        request.destroy();
      });
      request.on("close", () => source.destroy());
      source.pipe(request);
    });
  }

  /** A response's body, whose failure is told apart from that of whatever it is written to. */
  async function* read(response: IncomingMessage, signal?: AbortSignal): AsyncGenerator<Buffer> {
    try {
      yield* response;
    } catch (cause) {
      throw signal?.aborted ? signal.reason : unreachable(cause);
    }
  }

  function unexpected(status: number | undefined) {
    const message = `${baseUrl} answered ${status}, but not as Vitrine does. Check the address.`;
    return new VitrineError("unexpected_answer", message, { status });
  }

  async function parse(response: IncomingMessage) {
    const body = await text(read(response));
    try {
      return body ? JSON.parse(body) : undefined;
    } catch {
      throw unexpected(response.statusCode);
    }
  }

  async function send(method: string, path: string, options: RequestOptions = {}) {
    const response = await open(method, path, options);
    const { statusCode: status = 0 } = response;
    if (status < 300) return response;
    const { code, message } = Object((await parse(response))?.error);
    throw code && message ? new VitrineError(code, message, { status }) : unexpected(status);
  }

  return {
    baseUrl,
    token,
    send,
    read,
    json: async <Result>(method: string, path: string, options?: RequestOptions): Promise<Result> =>
      parse(await send(method, path, options)),
  };
}

type Patience = { seconds: number; position?: () => number; signal?: AbortSignal };

/** Repeats a step through an outage. The patience starts again whenever `position` has moved on. */
export async function retrying<Result>(
  { seconds, position = () => 0, signal }: Patience,
  step: () => Promise<Result>,
  isPassing = isOutage,
): Promise<Result> {
  for (let furthest = -1, failures = 0, deadline = 0; ; failures++) {
    try {
      return await step();
    } catch (error) {
      if (position() > furthest) [furthest, failures, deadline] = [position(), 0, Date.now() + seconds * 1000];
      if (!isPassing(error) || Date.now() >= deadline) throw error;
    }
    await sleep(Math.min(250 * 2 ** failures, MAX_PAUSE_MS), undefined, { signal });
  }
}
