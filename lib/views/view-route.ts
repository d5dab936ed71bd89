import type { z } from "zod";
import type { Artifact } from "@/lib/artifacts/artifact";
import type { Services } from "@/lib/platform/services";

/** `GET /api/artifacts/{id}/views/{name}`: what a viewer needs of a file, for whoever may read it or holds a link. */
export type ViewRoute<Name extends string = string, Query extends z.ZodObject = z.ZodObject, Result = unknown> = {
  name: Name;
  summary: string;
  query?: Query;
  response?: z.ZodType;
  /** The media types of a response that is not JSON. */
  produces?: string[];
  /** For a view that gives nothing. */
  status?: 204;
  handle(context: {
    services: Services;
    request: Request;
    artifact: Artifact;
    query: z.output<Query>;
    /** A second artifact that the query names, under the same credential. */
    input(id: string): Promise<Artifact>;
  }): Result;
};

/** The viewer's `source.viewUrl(name, query)` is typed from the name, the query and what `handle` returns. */
export const viewRoute = <Name extends string, Result, Query extends z.ZodObject = z.ZodObject<Record<never, never>>>(
  view: ViewRoute<Name, Query, Result>,
) => view;
