import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";
import { NodeRequest, sendNodeResponse } from "srvx/node";
import { createApi } from "@/lib/api/create-api";
import { describeError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { type NextListener, serveThroughNext } from "./serve-through-next";

const LINGER_MS = 5000;

/** A client that is still sending reads our refusal only if we go on listening for a moment. */
function lingerThenHangUp(req: IncomingMessage) {
  // Once the body is all here, the connection may be serving another request.
  setTimeout(() => req.complete || req.destroy(), LINGER_MS).unref();
  // Taking a "readable" listener off undoes `resume` a tick later, unless something listens for data.
  req.removeAllListeners("readable").unpipe();
  req.on("data", () => {}).resume();
}

/**
 * Mounts the API on node:http, and logs each request under an id. Reads that succeed are logged at `debug`.
 * Without `next`, as under `--api-only`, the routes that have a handler are served directly too.
 */
export function serveApi(services: Services, next?: NextListener) {
  const api = createApi(services);
  const handlers = next && serveThroughNext(services, next);
  const { log, config } = services;

  async function serveDirectly(request: Request, res: ServerResponse, requestId: string) {
    const answer = await api(request);
    await sendNodeResponse(res, answer.response).catch((failure) => {
      log.warn({ err: failure, requestId }, "The response broke off");
      res.destroy();
    });
    return { ...answer, status: answer.response.status };
  }

  return async (req: IncomingMessage, res: ServerResponse) => {
    const startedAt = performance.now();
    const requestId = /^[\w.-]{8,64}$/.exec(String(req.headers["x-request-id"] ?? ""))?.[0] ?? randomUUID();
    const request = new NodeRequest({ req, res, trustProxy: config.TRUSTED_PROXIES });
    res.setHeader("X-Request-Id", requestId);
    const { route, status, userId, error } = handlers?.takes(request)
      ? await handlers.serve(request, req, res)
      : await serveDirectly(request, res, requestId);
    if (!req.complete) lingerThenHangUp(req);

    const level =
      status >= 500 ? "error" : status >= 400 || !["GET", "HEAD"].includes(request.method) ? "info" : "debug";
    const elapsedMs = performance.now() - startedAt;
    const durationMs = Math.round(elapsedMs);
    services.metrics.requestSeconds.observe({ method: request.method, route, status }, elapsedMs / 1000);
    const failure = error === undefined ? {} : status >= 500 ? { err: error } : { code: describeError(error).code };
    log[level]({ requestId, method: request.method, route, status, durationMs, userId, ...failure }, "request");
  };
}
