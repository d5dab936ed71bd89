import { z } from "zod";
import { requireArtifact } from "@/lib/artifacts/access";
import { requireArtifactByToken } from "@/lib/artifacts/links/link-access";
import { authenticate } from "@/lib/auth/authenticate";
import { readingSchema } from "@/lib/contract/reading";
import type { Services } from "@/lib/platform/services";
import { encodingRoute } from "@/lib/views/encoding";
import { readingRoute } from "@/lib/views/reading/reading-route";
import { thumbnailRoute } from "@/lib/views/thumbnail-route";
import type { View } from "@/lib/views/view";
import type { ViewRoute } from "@/lib/views/view-route";
import { views } from "@/lib/views/views";
import { type Route, route, type TypedRoute } from "../route";

export const tokenQuery = z.object({
  token: z.string().optional().describe("From a signed URL. Without it, the caller's credential decides."),
});

/** Someone who cannot change the file can still have it read their way. */
const viewQuery = tokenQuery.extend(readingSchema.shape);

/** A token that is present decides alone, so that a dead link never seems to work for whoever is signed in. */
export async function requireReadable(services: Services, request: Request, id: string, token: string | undefined) {
  if (token !== undefined) return requireArtifactByToken(services, token, id);
  return requireArtifact(services, await authenticate(services, request), id, "read");
}

type Mounted<Given> =
  Given extends ViewRoute<infer Name, infer Query, infer Result>
    ? TypedRoute<"GET", `/api/artifacts/{id}/views/${Name}`, WithToken<Query>, z.ZodUndefined, JsonOf<Result>>
    : never;

type WithToken<Query extends z.ZodObject> = z.ZodObject<Query["shape"] & typeof tokenQuery.shape>;

/** What a handler gives, without the responses that it makes itself: bytes, or a 202 while it works. */
type JsonOf<Result> = Exclude<Awaited<Result>, Response>;

export function mountView<Given extends ViewRoute>(view: Given) {
  const { name, handle, query, ...described }: ViewRoute = view;
  const mounted: Route = route({
    produces: view.status === 204 ? undefined : ["application/json"],
    otherStatuses: { 202: "A view that takes long to prepare answers `{ progress }` until it is ready" },
    ...described,
    method: "GET",
    path: `/api/artifacts/{id}/views/${name}` as "/api/artifacts/{id}",
    access: "public",
    query: (query?.safeExtend(viewQuery.shape) ?? viewQuery) as typeof viewQuery,
    async handle({ services, request, params, query }) {
      const input = (id: string) => requireReadable(services, request, id, query.token);
      const artifact = await input(params.id);
      const reading = { ...artifact.reading, ...readingSchema.parse(query) };
      return handle({ services, request, artifact: { ...artifact, reading }, query, input });
    },
  });
  return mounted as Mounted<Given>;
}

type FormatRoute = Extract<(typeof views)[keyof typeof views], { routes: unknown }>["routes"][number];

const formatRoutes = Object.values<View>(views).flatMap((view) => view.routes ?? []) as FormatRoute[];

export const viewRoutes = [
  ...formatRoutes.map(mountView),
  mountView(thumbnailRoute),
  mountView(readingRoute),
  mountView(encodingRoute),
];
