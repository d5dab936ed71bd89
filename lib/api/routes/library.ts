import { FastResponse } from "srvx/node";
import { z } from "zod";
import { requireArtifact } from "@/lib/artifacts/access";
import { fileHeaders } from "@/lib/artifacts/blobs/serve-bytes";
import { traceLineage } from "@/lib/artifacts/catalog/lineage";
import { changeInBulk, emptyBin } from "@/lib/artifacts/lifecycle/bulk-change";
import { listExpiring } from "@/lib/artifacts/lifecycle/list-expiring";
import { presentArtifact, presentArtifacts } from "@/lib/artifacts/links/links";
import { listVersions, restoreVersion } from "@/lib/artifacts/versions";
import { entryOfArtifact, type ZipEntry, zipStream } from "@/lib/artifacts/zip-artifacts";
import { artifactMetadataSchema } from "@/lib/contract/artifact";
import {
  bulkChangeSchema,
  bulkIdsSchema,
  bulkResultSchema,
  expiringFilesSchema,
  lineageSchema,
} from "@/lib/contract/library";
import { EXPIRY_NOTICE_DAYS, MAX_ZIP_FILES } from "@/lib/contract/limits";
import { route } from "../route";

export const libraryRoutes = [
  route({
    method: "GET",
    path: "/api/artifacts/{id}/versions",
    summary: "List a file's versions, newest first",
    access: "signed-in",
    response: z.object({ versions: z.array(artifactMetadataSchema) }),
    handle: async ({ services, principal, params }) => ({
      versions: await presentArtifacts(services, principal, await listVersions(services, principal, params.id)),
    }),
  }),
  route({
    method: "POST",
    path: "/api/artifacts/{id}/restore-version",
    summary: "Add a copy of this version as the newest",
    access: "signed-in",
    response: artifactMetadataSchema,
    status: 201,
    handle: async ({ services, principal, params }) =>
      presentArtifact(services, principal, await restoreVersion(services, principal, params.id)),
  }),
  route({
    method: "GET",
    path: "/api/artifacts/{id}/lineage",
    summary: "Trace what a file came from and what was made from it",
    access: "signed-in",
    response: lineageSchema,
    handle: ({ services, principal, params }) => traceLineage(services, principal, params.id),
  }),
  route({
    method: "GET",
    path: "/api/library/expiring",
    summary: `List your own files that expire within ${EXPIRY_NOTICE_DAYS} days`,
    access: "read",
    response: expiringFilesSchema,
    handle: ({ services, principal }) => listExpiring(services, principal),
  }),
  route({
    method: "POST",
    path: "/api/library/bulk",
    summary: "Pin, unpin, delete or restore several files",
    access: "write",
    body: bulkChangeSchema,
    response: bulkResultSchema,
    handle: ({ services, principal, body }) => changeInBulk(services, principal, body),
  }),
  route({
    method: "GET",
    path: "/api/library/zip",
    summary: "Download several files as one ZIP, which is not stored",
    access: "read",
    query: z.object({
      ids: z
        .string()
        .describe(`Up to ${MAX_ZIP_FILES} ids, separated by commas.`)
        .transform((ids) => ids.split(","))
        .pipe(bulkIdsSchema.max(MAX_ZIP_FILES)),
    }),
    produces: ["application/zip"],
    async handle({ services, request, principal, query }) {
      const entries: ZipEntry[] = [];
      for (const id of new Set(query.ids)) {
        entries.push(await entryOfArtifact(services, await requireArtifact(services, principal, id, "read")));
      }
      const headers = fileHeaders({ fileName: "files.zip", contentType: "application/zip" });
      const stream = request.method === "HEAD" ? null : zipStream(entries);
      return new FastResponse(stream as ReadableStream | null, { headers });
    },
  }),
  route({
    method: "DELETE",
    path: "/api/library/bin",
    summary: "Delete for good the caller's own files in the bin",
    access: "write",
    response: z.object({ purged: z.number() }),
    handle: ({ services, principal }) => emptyBin(services, principal),
  }),
];
