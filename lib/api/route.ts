import type { z } from "zod";
import type { Principal } from "@/lib/auth/principal";
import type { Scope } from "@/lib/contract/account";
import type { Services } from "@/lib/platform/services";

/** A scope that the caller must hold; `signed-in` takes any credential; with `public` the handler decides. */
export type Access = Scope | "signed-in" | "public";

type ParamsOf<Path> = Path extends `${string}{${infer Name}}${infer Rest}`
  ? Record<Name, string> & ParamsOf<Rest>
  : unknown;

export type RouteContext<Path = string, Who = Access, Query = z.ZodType, Body = z.ZodType> = {
  services: Services;
  request: Request;
  principal: Who extends "public" ? undefined : Principal;
  params: ParamsOf<Path>;
  query: z.output<Query>;
  body: z.output<Body>;
};

type Definition<Path, Who, Query, Body, Result> = {
  /** A GET route also answers HEAD, unless the path has a route for that. */
  method: "GET" | "HEAD" | "POST" | "PUT" | "PATCH" | "DELETE" | "OPTIONS";
  /** `{id}` and `{…Id}` match only UUIDs, so that anything else is a 404. */
  path: Path;
  summary: string;
  access: Who;
  query?: Query;
  /** A JSON body. Without it, the handler reads `request` itself. */
  body?: Body;
  response?: Result;
  /** For the OpenAPI document: the media types of a body or a response that is not JSON. */
  consumes?: string[];
  produces?: string[];
  /** Default 200, or 204 when the handler gives nothing. */
  status?: number;
  handle(
    context: RouteContext<Path, Who, Query, Body>,
  ): Promise<Response | z.input<Result>> | Response | z.input<Result>;
};

export type Route = Definition<string, Access, z.ZodType, z.ZodType, z.ZodType>;

/** One route of the API. The same definition validates its requests and describes it in the OpenAPI document. */
export function route<
  Path extends `/api/${string}`,
  Who extends Access,
  Query extends z.ZodType = z.ZodUndefined,
  Body extends z.ZodType = z.ZodUndefined,
  Result extends z.ZodType = z.ZodType,
>(definition: Definition<Path, Who, Query, Body, Result>): Route {
  return definition as unknown as Route;
}
