import { z } from "zod";
import { only } from "@/db/database";
import { requireConversation } from "@/lib/access/conversation-access";
import { listCatalog, toCatalogEntries, unlinkFromCatalog } from "@/lib/artifacts/catalog/catalog";
import { registerEntry } from "@/lib/artifacts/catalog/register-entry";
import { catalogEntrySchema, newCatalogEntrySchema } from "@/lib/contract/catalog";
import { route } from "../route";

export const catalogRoutes = [
  route({
    method: "GET",
    path: "/api/conversations/{id}/artifacts",
    summary: "Get a conversation's catalog, oldest first",
    access: "read",
    response: z.object({ artifacts: z.array(catalogEntrySchema) }),
    async handle({ services, principal, params: { id } }) {
      await requireConversation(services.db, principal, id, "read");
      return { artifacts: await toCatalogEntries(services.db, id, await listCatalog(services, principal, id)) };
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
