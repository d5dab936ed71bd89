import { FastResponse } from "srvx/node";
import { databaseErrorCode } from "@/db/database";
import { AppError, describeError, errorStatuses, isAppError } from "@/lib/errors";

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

const DATABASE_IS_AWAY = /^(08|57P0|53300|ECONN|EPIPE|ETIMEDOUT|CONNECT)/;

/** Gives a cause to those of the database's failures that are no fault of ours. */
function explain(error: unknown) {
  const code = isAppError(error) ? "" : String(databaseErrorCode(error));
  if (code === "22021" || code === "22P05") {
    return new AppError("invalid_request", "Text here cannot hold a NUL character. Remove it and try again.");
  }
  if (code === "23503") return new AppError("conflict", "Something that this needs was deleted meanwhile. Reload.");
  if (code === "53100") return new AppError("storage_full", "The database's disk is full. An admin must make room.");
  if (DATABASE_IS_AWAY.test(code)) {
    return new AppError("unavailable", "The database cannot be reached. Try again in a moment.", {
      headers: { "Retry-After": "2" },
    });
  }
  return error;
}

/** The one place where a failure becomes a response. */
export function errorResponse(failure: unknown): Response {
  const error = explain(failure);
  const body = describeError(error);
  return jsonResponse({ error: body }, errorStatuses[body.code], isAppError(error) ? error.headers : {});
}
