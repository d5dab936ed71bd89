import type { Route } from "./route";

const isText = (type: string) => ["application/json", "text/plain", "text/html"].includes(type);

/**
 * What the server answers itself, ahead of Next. Next's handlers drop `Content-Length`, compress ranges and event
 * streams, and take several times as long over a small file.
 */
const aheadOfNext = {
  uploads: ({ path, consumes = [] }: Route) => path.startsWith("/api/uploads") || !consumes.every(isText),
  eventStreams: ({ produces = [] }: Route) => produces.includes("text/event-stream"),
  bytes: ({ produces = [] }: Route) => !produces.every(isText),
};

/** The name that the route's handler under `app/api` gives, or nothing if the route stays ahead of Next. */
export function handlerOf(route: Route): string | undefined {
  if (Object.values(aheadOfNext).some((applies) => applies(route))) return undefined;
  // All views share one handler, so that a new format needs none.
  return `${route.method} ${route.path.replace(/^(\/api\/artifacts\/\{id\}\/views)\/[^/]+$/, "$1/{name}")}`;
}
