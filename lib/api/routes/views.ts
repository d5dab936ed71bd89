import { z } from "zod";
import { requireArtifact } from "@/lib/artifacts/access";
import { requireArtifactByToken } from "@/lib/artifacts/links/link-access";
import { authenticate } from "@/lib/auth/authenticate";
import type { Services } from "@/lib/platform/services";
import { thumbnailRoute } from "@/lib/views/thumbnail-route";
import type { ViewRoute } from "@/lib/views/view-route";
import { views } from "@/lib/views/views";
import { type Route, route } from "../route";

export const tokenQuery = z.object({
  token: z.string().optional().describe("From a signed URL. Without it, the caller's credential decides."),
});

/** A token that is present decides alone, so that a dead link never seems to work for whoever is signed in. */
export async function requireReadable(services: Services, request: Request, id: string, token: string | undefined) {
  if (token !== undefined) return requireArtifactByToken(services, token, id);
  return requireArtifact(services, await authenticate(services, request), id, "read");
}

export function mountView(view: ViewRoute): Route {
  const { name, handle, query, ...described } = view;
  return route({
    ...described,
    method: "GET",
    path: `/api/artifacts/{id}/views/${name}` as "/api/artifacts/{id}",
    access: "public",
    query: (query?.safeExtend(tokenQuery.shape) ?? tokenQuery) as typeof tokenQuery,
    async handle({ services, request, params, query }) {
      const artifact = await requireReadable(services, request, params.id, query.token);
      return handle({ services, request, artifact, query });
    },
  });
}

export const viewRoutes = [...Object.values(views).flatMap((view) => view.routes ?? []), thumbnailRoute].map(mountView);
