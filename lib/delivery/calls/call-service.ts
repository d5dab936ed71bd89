import type { z } from "zod";
import { ServiceError } from "./service-error";

export type Refusal = { status: number; headers: Headers; body: unknown };

export type ServiceCall<Reply> = {
  method?: "GET" | "POST";
  path: string;
  query?: Record<string, string | undefined>;
  json?: unknown;
  form?: FormData | URLSearchParams;
  reply: z.ZodType<Reply>;
  /** The call makes something public. No service takes an idempotency key, so a lost reply cannot be retried. */
  publishes?: boolean;
};

export type Service = {
  name: string;
  baseUrl: string;
  headers(method: string, url: URL): Promise<Record<string, string>> | Record<string, string>;
  /** Reads a reply with a status below 500 that is not the expected one. */
  explain(refusal: Refusal): ServiceError;
};

const TIMEOUT_SECONDS = { read: 30, publish: 120, upload: 600 };

/** Failures that happen before any byte of the request is written. */
const NEVER_CONNECTED = /^(ECONNREFUSED|ENOTFOUND|EAI_AGAIN|UND_ERR_CONNECT_TIMEOUT)$|CERT/;

/** One HTTP call, never repeated here. Every failure is a ServiceError that says whether repeating it is safe. */
export async function callService<Reply>(service: Service, call: ServiceCall<Reply>): Promise<Reply> {
  const url = new URL(service.baseUrl.replace(/\/+$/, "") + call.path);
  for (const [name, value] of Object.entries(call.query ?? {})) {
    if (value !== undefined) url.searchParams.set(name, value);
  }
  const method = call.method ?? (call.json || call.form ? "POST" : "GET");
  const headers = await service.headers(method, url);
  const lost = (what: string, details: ErrorOptions & { waitSeconds?: number } = {}) =>
    call.publishes
      ? new ServiceError("unknown", `${service.name} ${what}.`, details)
      : new ServiceError("retry", `${service.name} ${what}.`, details);

  let response: Response;
  let text: string;
  try {
    response = await fetch(url, {
      method,
      headers: call.json ? { ...headers, "content-type": "application/json" } : headers,
      body: call.json ? JSON.stringify(call.json) : call.form,
      redirect: "manual",
      signal: AbortSignal.timeout(timeoutSeconds(call) * 1000),
    });
    text = await response.text();
  } catch (cause) {
    if (NEVER_CONNECTED.test((cause as { cause?: { code?: string } }).cause?.code ?? "")) {
      throw new ServiceError("retry", `${service.name} could not be reached.`, { cause });
    }
    throw lost("did not answer", { cause });
  }

  if (response.status >= 500 || response.status === 408) {
    throw lost(`failed with HTTP ${response.status}`, { waitSeconds: retryAfterSeconds(response.headers) });
  }
  const body = parseJson(text);
  if (!response.ok) throw service.explain({ status: response.status, headers: response.headers, body });
  const reply = call.reply.safeParse(body);
  if (reply.success) return reply.data;
  if (reportsErrors(body)) throw service.explain({ status: response.status, headers: response.headers, body });
  throw lost("gave an answer that could not be read", { cause: reply.error });
}

export function retryAfterSeconds(headers: Headers): number | undefined {
  const value = headers.get("retry-after");
  if (!value) return undefined;
  const seconds = /^\d+$/.test(value) ? Number(value) : (Date.parse(value) - Date.now()) / 1000;
  return seconds >= 0 ? seconds : undefined;
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

function reportsErrors(body: unknown): boolean {
  return typeof body === "object" && body !== null && ("error" in body || "errors" in body);
}

function timeoutSeconds(call: ServiceCall<unknown>): number {
  if (call.form instanceof FormData) return TIMEOUT_SECONDS.upload;
  return call.publishes ? TIMEOUT_SECONDS.publish : TIMEOUT_SECONDS.read;
}
