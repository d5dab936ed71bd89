import {
  InsufficientScopeError,
  ProtocolError,
  SdkErrorCode,
  SdkHttpError,
  SseError,
  UnauthorizedError,
} from "@modelcontextprotocol/client";
import { AppError, isAppError } from "../errors";

/** The error and what it wraps, outermost first. */
export function causesOf(error: unknown): unknown[] {
  const { cause, data } = Object(error);
  return error ? [error, ...causesOf(cause ?? data?.cause)] : [];
}

function statusOf(error: unknown): number | undefined {
  if (error instanceof UnauthorizedError) return 401;
  if (error instanceof InsufficientScopeError) return 403;
  if (error instanceof SseError) return error.code;
  return error instanceof SdkHttpError ? error.status : undefined;
}

export const isUnauthorised = (error: unknown) => causesOf(error).some((cause) => statusOf(cause) === 401);

function reasonOf(error: unknown, isPersonal: boolean): string | undefined {
  if (isAppError(error) || error instanceof ProtocolError) return error.message.slice(0, 500);
  const status = statusOf(error);
  if (status === 401 || status === 403) {
    const advice = isPersonal
      ? "Your account there may not do this, or you must sign in again."
      : "An admin should check its token.";
    return `it answered ${status}. ${advice}`;
  }
  if (status) return `it answered ${status}. Check that the URL is its MCP endpoint.`;
  const { code } = Object(error);
  if (code === "ENOENT") return "its command was not found.";
  if (code === SdkErrorCode.RequestTimeout) return "it did not answer in time.";
  if (code === SdkErrorCode.ConnectionClosed) return "it closed the connection.";
}

export function explainMcpFailure(server: { name: string; needsSignIn: boolean }, error: unknown): AppError {
  if (isAppError(error) && error.code !== "provider_failed") return error;
  const reasons = causesOf(error).map((cause) => reasonOf(cause, server.needsSignIn));
  const reason = reasons.find(Boolean) ?? "its answer is not valid MCP.";
  return new AppError("provider_failed", `The MCP server ${server.name} failed: ${reason}`, { cause: error });
}
