import { z } from "zod";
import { only } from "@/db/database";
import { artifacts } from "@/db/schema/artifacts";
import { requireConversation } from "@/lib/access/conversation-access";
import { listCatalog, unlinkFromCatalog } from "@/lib/artifacts/catalog/catalog";
import { catalogResponse, toCatalogEntries } from "@/lib/artifacts/catalog/catalog-entries";
import { registerEntry } from "@/lib/artifacts/catalog/register-entry";
import { catalogEntrySchema, newCatalogEntrySchema } from "@/lib/contract/catalog";
import { pageBy, pageQuerySchema } from "@/lib/platform/cursor";
import { route } from "../route";

export const catalogRoutes = [
  route({
    method: "GET",
    path: "/api/conversations/{id}/artifacts",
    summary: "Get a conversation's catalog, oldest first: all of it, or pages with `limit`",
    access: "read",
    query: pageQuerySchema.extend({ limit: pageQuerySchema.shape.limit.unwrap().optional() }),
    response: z.object({ artifacts: z.array(catalogEntrySchema), nextCursor: z.string().nullish() }),
    async handle({ services, principal, params: { id }, query }) {
      await requireConversation(services.db, principal, id, "read");
      if (!query.limit && !query.cursor)
        return catalogResponse(services.db, id, await listCatalog(services, principal, id));
      const page = pageBy({ position: artifacts.position }, "asc", pageQuerySchema.parse(query));
      const { rows, nextCursor } = page.cut(await listCatalog(services, principal, id, page));
      return catalogResponse(services.db, id, rows, nextCursor);
    },
  }),
  route({
    method: "POST",
    path: "/api/conversations/{id}/artifacts",
    summary: "Register an entry: a URI, an inline body, a citation, or an artifact that exists",
    access: "write",
    body: newCatalogEntrySchema,
    response: catalogEntrySchema,
    status: 201,
    async handle({ services, principal, params: { id }, body }) {
      return only(await toCatalogEntries(services.db, id, await registerEntry(services, principal, id, body)));
    },
  }),
  route({
    method: "DELETE",
    path: "/api/conversations/{id}/artifacts/{artifactId}",
    summary: "Take an entry out of the catalog; the artifact stays in the library",
    access: "write",
    async handle({ services, principal, params }) {
      await requireConversation(services.db, principal, params.id, "write");
      await unlinkFromCatalog(services.db, params.id, params.artifactId);
    },
  }),
];
