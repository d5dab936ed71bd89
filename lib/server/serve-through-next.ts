import type { IncomingMessage, ServerResponse } from "node:http";
import { type Answer, createApi } from "@/lib/api/create-api";
import { createRouter } from "@/lib/api/create-router";
import { handlerOf } from "@/lib/api/handler-of";
import { routes } from "@/lib/api/routes";
import { bridge } from "@/lib/next/bridge";
import type { Services } from "@/lib/platform/services";

export type NextListener = (req: IncomingMessage, res: ServerResponse) => Promise<void>;

/** Hands API requests to the route handlers under `app/api`, and runs the route that the handler names. */
export function serveThroughNext(services: Services, next: NextListener) {
  const findRoute = createRouter(routes);
  const apis = new Map([...Map.groupBy(routes, handlerOf)].map(([name, own]) => [name, createApi(services, own)]));

  return {
    /** An address that is no route stays with the server, which refuses it in JSON where Next would send a page. */
    takes({ method, url }: Request) {
      try {
        return handlerOf(findRoute(method, new URL(url).pathname).route) !== undefined;
      } catch {
        return false;
      }
    },

    async serve(request: Request, req: IncomingMessage, res: ServerResponse) {
      let answer: Answer | undefined;
      async function runRoute(endpoint: string) {
        const api = apis.get(endpoint);
        if (!api) throw new Error(`The pages were built for a route that is gone: ${endpoint}. Build them again.`);
        answer = await api(request);
        const { response } = answer;
        const body = response.body && (await response.bytes());
        // Next would drop this header from the Response, and without it compress even the shortest answer.
        if (body) res.setHeader("Content-Length", body.length);
        // Next takes only the platform's own Response, and ours are mostly srvx's.
        return new Response(body, { status: response.status, headers: response.headers });
      }
      // Next would redirect an address that ends in a slash.
      req.url = new URL(request.url).pathname.replace(/\/$/, "");
      await bridge.api.run(runRoute, next, req, res);
      const { route = "unhandled", userId, error, response } = answer ?? {};
      return { route, userId, error, status: response?.status ?? res.statusCode };
    },
  };
}
