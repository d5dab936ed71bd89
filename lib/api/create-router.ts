import { AppError } from "@/lib/errors";
import type { Route } from "./route";

const UUID = "[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}";
export const isIdParam = (name: string) => /^id$|Id$/.test(name);

function patternOf(path: string) {
  const source = path
    .replaceAll(".", "\\.")
    .replace(/\{(\w+)\}/g, (_, name) => `(?<${name}>${isIdParam(name) ? UUID : "[^/]+"})`);
  return new RegExp(`^${source}/?$`);
}

function decodeParams(groups: Record<string, string> = {}) {
  try {
    const entries = Object.entries(groups);
    return Object.fromEntries(
      entries.map(([name, text]) => [name, isIdParam(name) ? text.toLowerCase() : decodeURIComponent(text)]),
    );
  } catch (cause) {
    throw new AppError("invalid_request", "The URL's path is not validly percent-encoded.", { cause });
  }
}

/** Gives the function that finds a request's route, or throws `not_found` or `method_not_allowed`. */
export function createRouter(routes: Route[]) {
  const paths = [...Map.groupBy(routes, (route) => route.path)].map(([path, offered]) => ({
    pattern: patternOf(path),
    offered,
  }));

  return (method: string, pathname: string) => {
    const allowed: string[] = [];
    for (const { pattern, offered } of paths) {
      const match = pattern.exec(pathname);
      if (!match) continue;
      const withMethod = (wanted: string) => offered.find((route) => route.method === wanted);
      const route = withMethod(method) ?? (method === "HEAD" ? withMethod("GET") : undefined);
      if (route) return { route, params: decodeParams(match.groups) };
      allowed.push(...offered.map((other) => other.method));
    }
    if (allowed.length === 0) {
      throw new AppError("not_found", "There is nothing at this address. Check the id, or see /api/openapi.json.");
    }
    const headers = { Allow: allowed.join(", ") };
    throw new AppError("method_not_allowed", `This address takes ${headers.Allow}, not ${method}.`, { headers });
  };
}
