import { z } from "zod";
import { requireArtifact } from "@/lib/artifacts/access";
import { captureArtifact, requireArtifactsEnabled } from "@/lib/artifacts/capture-artifact";
import { firstMessageIds } from "@/lib/artifacts/catalog/catalog";
import { deleteArtifact, discardUpload, restoreArtifact } from "@/lib/artifacts/lifecycle/bin";
import { updateArtifact } from "@/lib/artifacts/lifecycle/update-artifact";
import { presentArtifact, presentArtifacts } from "@/lib/artifacts/links/links";
import { requireDestination } from "@/lib/artifacts/uploads/destination";
import { artifactChangesSchema, artifactFilterSchema, artifactMetadataSchema } from "@/lib/contract/artifact";
import { passageSchema } from "@/lib/contract/search";
import { findCitedPassage } from "@/lib/search/find-cited-passage";
import { searchLibrary } from "@/lib/search/search-library";
import { readUpload } from "../read-upload";
import { route } from "../route";

export const artifactRoutes = [
  route({
    method: "POST",
    path: "/api/artifacts",
    summary: "Upload a file, as the raw body or as the `file` part of a form",
    access: "write",
    query: z.object({
      fileName: z.string().max(1000).optional(),
      conversationId: z.uuid().optional(),
      projectId: z.uuid().optional(),
      derivedFrom: z.uuid().optional().describe("The artifact that this one was made from."),
      replaces: z.uuid().optional().describe("Makes it the next version of this artifact."),
      ifNewest: z.stringbool().optional().describe("Answers 409 if `replaces` is no longer the newest version."),
    }),
    consumes: ["*/*", "multipart/form-data"],
    response: artifactMetadataSchema,
    status: 201,
    async handle({ services, principal, request, query }) {
      requireArtifactsEnabled(services);
      const destination = await requireDestination(services, principal, query);
      const upload = await readUpload(request);
      const artifact = await captureArtifact(services, {
        ...upload,
        ...destination,
        fileName: query.fileName ?? upload.fileName ?? destination.replaces?.fileName ?? "file",
        ifNewest: query.ifNewest,
        origin: "uploaded",
      });
      return presentArtifact(services, principal, artifact);
    },
  }),
  route({
    method: "GET",
    path: "/api/artifacts",
    summary: "List and search artifacts, newest first",
    access: "read",
    query: artifactFilterSchema,
    response: z.object({ artifacts: z.array(artifactMetadataSchema), nextCursor: z.string().nullable() }),
    async handle({ services, principal, query }) {
      const { passages, ...page } = await searchLibrary(services, principal, query);
      const artifacts = await presentArtifacts(services, principal, page.artifacts);
      for (const artifact of artifacts) artifact.passage = passages.get(artifact.id);
      if (query.conversationId) {
        const messageIds = await firstMessageIds(services.db, query.conversationId, page.artifacts);
        for (const artifact of artifacts) artifact.messageId = messageIds.get(artifact.id);
      }
      return { ...page, artifacts };
    },
  }),
  route({
    method: "GET",
    path: "/api/artifacts/{id}/passage",
    summary: "Find the passage that a citation stands for",
    access: "read",
    query: z.object({
      page: z.coerce.number().int().min(1).max(1_000_000).optional(),
      claim: z.string().max(500).default("").describe("The words that cite it."),
    }),
    response: z.object({ fileName: z.string(), passage: passageSchema.nullable() }),
    async handle({ services, principal, params, query }) {
      const artifact = await requireArtifact(services, principal, params.id, "read");
      return { fileName: artifact.fileName, passage: await findCitedPassage(services.db, artifact, query) };
    },
  }),
  route({
    method: "GET",
    path: "/api/artifacts/{id}/metadata",
    summary: "Get an artifact's metadata",
    access: "read",
    response: artifactMetadataSchema,
    async handle({ services, principal, params }) {
      return presentArtifact(services, principal, await requireArtifact(services, principal, params.id, "read"));
    },
  }),
  route({
    method: "POST",
    path: "/api/artifacts/{id}/sign",
    summary: "Get fresh links: for 1 hour (`chat`) or 15 minutes (`delivery`)",
    access: "read",
    body: z.object({ purpose: z.enum(["chat", "delivery"]).default("chat") }),
    response: artifactMetadataSchema,
    async handle({ services, principal, params, body }) {
      const artifact = await requireArtifact(services, principal, params.id, "read");
      return presentArtifact(services, principal, artifact, body.purpose);
    },
  }),
  route({
    method: "PATCH",
    path: "/api/artifacts/{id}",
    summary: "Pin, rename, describe, tag or move an artifact, or set its expiry",
    access: "write",
    body: artifactChangesSchema,
    response: artifactMetadataSchema,
    async handle({ services, principal, params, body }) {
      return presentArtifact(services, principal, await updateArtifact(services, principal, params.id, body));
    },
  }),
  route({
    method: "DELETE",
    path: "/api/artifacts/{id}",
    summary: "Move an artifact to the bin",
    access: "write",
    query: z.object({
      permanent: z.stringbool().default(false).describe("Removes it at once, also from the bin."),
      ifUnused: z
        .stringbool()
        .default(false)
        .describe("Answers 409 if it is pinned, shared, versioned or in a message."),
    }),
    handle: ({ services, principal, params, query }) =>
      query.ifUnused
        ? discardUpload(services, principal, params.id)
        : deleteArtifact(services, principal, params.id, query),
  }),
  route({
    method: "POST",
    path: "/api/artifacts/{id}/restore",
    summary: "Take an artifact out of the bin",
    access: "write",
    response: artifactMetadataSchema,
    async handle({ services, principal, params }) {
      return presentArtifact(services, principal, await restoreArtifact(services, principal, params.id));
    },
  }),
];
