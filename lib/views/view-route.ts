import type { z } from "zod";
import type { Artifact } from "@/lib/artifacts/artifact";
import type { Services } from "@/lib/platform/services";

/** `GET /api/artifacts/{id}/views/{name}`: what a viewer needs of a file, for whoever may read it or holds a link. */
export type ViewRoute<Query extends z.ZodObject = z.ZodObject> = {
  name: string;
  summary: string;
  query?: Query;
  response?: z.ZodType;
  /** The media types of a response that is not JSON. */
  produces?: string[];
  handle(context: { services: Services; request: Request; artifact: Artifact; query: z.output<Query> }): unknown;
};

export const viewRoute = <Query extends z.ZodObject = z.ZodObject<Record<never, never>>>(view: ViewRoute<Query>) =>
  view as unknown as ViewRoute;
