import { once } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { prepareFirstAdmin } from "@/lib/auth/first-admin";
import { AppError } from "@/lib/errors";
import type { Config } from "@/lib/platform/config";
import { checkStorage } from "@/lib/storage/check-storage";
import { jobStarters } from "./jobs";
import { listeningUrl, openServices, type ServiceOptions } from "./open-services";
import { serveApi } from "./serve-api";
import { servePages } from "./serve-pages";
import { startNext } from "./start-next";

const DRAIN_SECONDS = 25;

type Handler = (req: IncomingMessage, res: ServerResponse) => unknown;

const refuse =
  (message: string): Handler =>
  (_req, res) =>
    res
      .writeHead(503, { "Content-Type": "application/json", "Retry-After": "2", Connection: "close" })
      .end(JSON.stringify({ error: { code: "unavailable", message } }));

async function listen(server: Server, { HOST, PORT }: Config) {
  await once(server.listen({ host: HOST, port: PORT, backlog: 4096 }), "listening").catch((cause) => {
    const reason = cause.code === "EADDRINUSE" ? "another program is using it" : cause.message;
    throw new AppError("unavailable", `Vitrine cannot listen on ${HOST}:${PORT}: ${reason}. Set PORT or HOST.`, {
      cause,
    });
  });
  return (server.address() as AddressInfo).port;
}

/** Starts everything, and resolves once requests are answered. If a step fails, those before it are undone. */
export async function startServer({
  pages,
  ...options
}: ServiceOptions & { pages: "production" | "development" | "none" }) {
  await using cleanUp = new AsyncDisposableStack();
  let handle = refuse("Vitrine is starting. Try again in a moment.");
  // An upload may take hours, so a request has no deadline; one that stalls is dropped where its body is read.
  const server = createServer({ requestTimeout: 0, headersTimeout: 60_000, keepAliveTimeout: 75_000 }, (req, res) =>
    handle(req, res),
  );
  const config = { ...options.config, PORT: await listen(server, options.config) };
  cleanUp.defer(() => void server.close().closeAllConnections());

  const services = await openServices({ ...options, config, isServer: true }, cleanUp);
  if (config.Artifacts__Enabled) await checkStorage(services.storage, config.Artifacts__StorageProvider);
  const setupLink = await prepareFirstAdmin(services);
  for (const startJobs of jobStarters) await startJobs(services);

  const dev = pages === "development";
  const next = pages === "none" ? undefined : await startNext(services, server, dev, cleanUp);
  const api = serveApi(services, next);
  const page = next ? servePages(services, next, dev) : api;
  const answering = new Set<Promise<unknown>>();
  handle = (req, res) => {
    const answer = (req.url?.startsWith("/api/") ? api : page)(req, res)
      .catch((error) => {
        services.log.error({ err: error }, "A request failed");
        if (res.headersSent) res.destroy();
        else refuse("Vitrine cannot answer just now. Try again in a moment.")(req, res);
      })
      .finally(() => answering.delete(answer));
    answering.add(answer);
  };

  const running = cleanUp.move();
  return {
    services,
    url: listeningUrl(config.HOST, config.PORT),
    setupLink,
    /** Takes no new request, gives uploads and replies `drainSeconds` to finish, then closes everything. */
    async stop({ drainSeconds = DRAIN_SECONDS } = {}) {
      handle = refuse("Vitrine is stopping. Try again in a moment.");
      const settle = (seconds: number) =>
        Promise.race([
          Promise.all(answering).then(services.background.idle),
          sleep(seconds * 1000, null, { ref: false }),
        ]);
      await settle(drainSeconds);
      services.background.abort();
      await settle(1);
      server.closeAllConnections();
      await settle(2);
      await running.disposeAsync();
    },
  };
}
