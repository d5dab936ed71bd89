// The API as the browser's code sees it. These are types only, read from the route definitions, so nothing of the
// server is loaded here, and a renamed route or field fails the type check at every call that uses the old name.
import type { z } from "zod";
import type { SignatureOf } from "@/lib/api/route";
import type { routes } from "@/lib/api/routes";

type Signatures = {
  [Each in SignatureOf<(typeof routes)[number]> as `${Each["method"]} ${Each["path"]}`]: Each;
};

/** A method and a path as the route gives them: `PATCH /api/artifacts/{id}`. */
export type Endpoint = keyof Signatures;

type PathOf<Key> = Key extends `${string} ${infer Path}` ? Path : never;
export type GetPath = PathOf<Extract<Endpoint, `GET ${string}`>>;

type PathParams<Path> = Path extends `${string}{${infer Name}}${infer Rest}`
  ? Record<Name, string | number> & PathParams<Rest>
  : unknown;

/** Any parameter can be given as text, as it comes from a form or an address. The route checks its value. */
type QueryParams<Query, Input = z.input<Query>> = Query extends z.ZodUndefined
  ? unknown
  : string extends keyof Input
    ? unknown
    : {
        [Name in keyof Input]:
          | string
          | Extract<z.output<Query>[Name & keyof z.output<Query>], number | boolean>
          | (undefined extends Input[Name] ? null | undefined : never);
      };

/** The parameters of the path and of the query, in one object. */
export type ParamsOf<Key extends Endpoint> = PathParams<PathOf<Key>> & QueryOf<Key>;
export type QueryOf<Key extends Endpoint> = QueryParams<Signatures[Key]["query"]>;
export type BodyOf<Key extends Endpoint> = z.input<Signatures[Key]["body"]>;
export type ResultOf<Key extends Endpoint> = Signatures[Key]["result"];

declare const result: unique symbol;

/** The address of a GET, which remembers the type of its answer. `apiUrl` makes one. */
export type ApiUrl<Result = unknown> = string & { readonly [result]: Result };

/** What can be fetched: an `ApiUrl`, or a path that has no parameters. */
export type Source = ApiUrl | Exclude<GetPath, `${string}{${string}`>;

export type ResultAt<From> =
  From extends ApiUrl<infer Result> ? Result : From extends GetPath ? ResultOf<`GET ${From}` & Endpoint> : never;

/** The argument can be left out when nothing in it is required. */
export type Optional<Wanted, Given = Wanted> = Record<never, never> extends Wanted ? [Given?] : [Given];

/** Refuses a field that the route does not know, which TypeScript would otherwise let through in a variable. */
export type NoOthers<Given, Wanted> = {
  [Name in Exclude<keyof NonNullable<Given>, Wanted extends unknown ? keyof Wanted : never>]?: never;
};
