import { z } from "zod";
import { openShare } from "@/lib/artifacts/links/open-share";
import { createShare, listShares, revokeShare } from "@/lib/artifacts/links/shares";
import { artifactMetadataSchema } from "@/lib/contract/artifact";
import { sharePageSchema, shareSchema } from "@/lib/contract/share";
import { pageQuerySchema } from "@/lib/platform/cursor";
import { route } from "../route";
import { conversationShareRoutes } from "./conversation-shares";

export const shareRoutes = [
  route({
    method: "POST",
    path: "/api/artifacts/{id}/shares",
    summary: "Make a public link to a file",
    access: "signed-in",
    body: z.object({ expiresAt: z.iso.datetime({ offset: true }).nullish().describe("Default: never.") }),
    response: shareSchema,
    status: 201,
    handle: ({ services, principal, params, body }) =>
      createShare(services, principal, params.id, body.expiresAt ? new Date(body.expiresAt) : null),
  }),
  route({
    method: "GET",
    path: "/api/shares",
    summary: "List the working links to files that the caller may share",
    access: "read",
    query: pageQuerySchema.extend({ artifactId: z.uuid().optional() }),
    response: sharePageSchema,
    handle: ({ services, principal, query }) => listShares(services, principal, query),
  }),
  route({
    method: "DELETE",
    path: "/api/shares/{id}",
    summary: "Revoke a public link",
    access: "signed-in",
    handle: ({ services, principal, params }) => revokeShare(services, principal, params.id),
  }),
  route({
    method: "GET",
    path: "/api/shared",
    summary: "Describe the file behind a public link",
    access: "public",
    query: z.object({ token: z.string().describe("The last part of the link.") }),
    response: artifactMetadataSchema,
    handle: ({ services, query }) => openShare(services, query.token),
  }),
  ...conversationShareRoutes,
];
