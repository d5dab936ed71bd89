import { FastResponse } from "srvx/node";
import { describeError, errorStatuses, isAppError } from "@/lib/errors";

export function jsonResponse(value: unknown, status = 200, headers: Record<string, string> = {}): Response {
  return new FastResponse(JSON.stringify(value), {
    status,
    headers: {
      "Content-Type": "application/json; charset=utf-8",
      "Cache-Control": "no-store",
      "X-Content-Type-Options": "nosniff",
      ...headers,
    },
  });
}

/** The one place where a failure becomes a response. */
export function errorResponse(error: unknown): Response {
  const body = describeError(error);
  const retryAfter: Record<string, string> = body.code === "unavailable" ? { "Retry-After": "2" } : {};
  return jsonResponse({ error: body }, errorStatuses[body.code], isAppError(error) ? error.headers : retryAfter);
}
