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

type Method = "GET" | "HEAD" | "POST" | "PUT" | "PATCH" | "DELETE" | "OPTIONS";

type Definition<Verb, Path, Who, Query, Body, Result> = {
  /** A GET route also answers HEAD, unless the path has a route for that. */
  method: Verb;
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
  /** For the OpenAPI document: the other successes that the handler answers with, and what each means. */
  otherStatuses?: Record<number, string>;
  handle(
    context: RouteContext<Path, Who, Query, Body>,
  ): Promise<Response | z.input<Result>> | Response | z.input<Result>;
};

export type Route = Definition<Method, string, Access, z.ZodType, z.ZodType, z.ZodType>;

declare const signature: unique symbol;

/** A route that remembers what it takes and gives, for `lib/client/endpoints.ts`. The field exists only in the type. */
export type TypedRoute<Verb, Path, Query, Body, Result> = Route & {
  readonly [signature]: { method: Verb; path: Path; query: Query; body: Body; result: Result };
};

export type SignatureOf<Typed extends { [signature]: unknown }> = Typed[typeof signature];

/** One route of the API. This definition validates its requests, describes it in OpenAPI and types the client. */
export function route<
  Verb extends Method,
  Path extends `/api/${string}`,
  Who extends Access,
  Query extends z.ZodType = z.ZodUndefined,
  Body extends z.ZodType = z.ZodUndefined,
  Result extends z.ZodType = z.ZodType,
>(definition: Definition<Verb, Path, Who, Query, Body, Result>) {
  return definition as unknown as TypedRoute<Verb, Path, Query, Body, z.output<Result>>;
}
