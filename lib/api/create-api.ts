import { FastResponse } from "srvx/node";
import { authenticate } from "@/lib/auth/authenticate";
import { requireScope } from "@/lib/auth/principal";
import { AppError } from "@/lib/errors";
import { parseInput } from "@/lib/parse-input";
import type { Services } from "@/lib/platform/services";
import { createRouter } from "./create-router";
import { readJson } from "./read-request";
import { errorResponse, jsonResponse } from "./respond";
import type { Route, RouteContext } from "./route";
import { routes } from "./routes";

/** `route` is the pattern that matched, which unlike the URL holds no token and can be logged. */
export type Answer = { response: Response; route: string; userId?: string; error?: unknown };

async function callRoute(
  route: Route,
  context: Pick<RouteContext, "services" | "request" | "principal" | "params">,
  url: URL,
) {
  const { principal, request } = context;
  if (principal && route.access !== "signed-in" && route.access !== "public") requireScope(principal, route.access);
  // A parameter without a value counts as left out, except a token: an empty one is a bad one.
  const given = [...url.searchParams].filter(([name, value]) => value !== "" || name === "token");
  const query = route.query && parseInput(route.query, Object.fromEntries(given), "The query");
  const body = route.body && parseInput(route.body, await readJson(request), "The input");
  const result = await route.handle({ ...context, query, body });
  if (result instanceof Response) return result;
  return result === undefined
    ? new FastResponse(null, { status: route.status ?? 204 })
    : jsonResponse(result, route.status);
}

/** Everything under /api, or only the routes in `offered`, as one function that never throws. */
export function createApi(services: Services, offered: Route[] = routes) {
  const findRoute = createRouter(offered);

  return async (request: Request): Promise<Answer> => {
    const known: Omit<Answer, "response"> = { route: "unmatched" };
    try {
      const url = new URL(request.url);
      const { route, params } = findRoute(request.method, url.pathname);
      known.route = route.path;
      const principal = route.access === "public" ? undefined : await authenticate(services, request);
      known.userId = principal?.userId;
      return {
        ...known,
        response: await services.workers.forUser(principal?.userId, () =>
          callRoute(route, { services, request, principal, params }, url),
        ),
      };
    } catch (failure) {
      // Work that ends because its client has gone is no failure of the server's.
      const hasHungUp =
        request.signal.aborted && (failure === request.signal.reason || Object(failure).name === "AbortError");
      const error = hasHungUp ? new AppError("invalid_request", "The client hung up.", { cause: failure }) : failure;
      return { ...known, error, response: errorResponse(error) };
    }
  };
}
