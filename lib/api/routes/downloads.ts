import { z } from "zod";
import type { Artifact } from "@/lib/artifacts/artifact";
import { serveBytes } from "@/lib/artifacts/blobs/serve-bytes";
import { requireArtifactByToken } from "@/lib/artifacts/links/link-access";
import { openArtifact } from "@/lib/artifacts/open-artifact";
import type { Services } from "@/lib/platform/services";
import { route } from "../route";
import { requireReadable, tokenQuery } from "./views";

const downloadQuery = z.object({
  download: z.stringbool().optional().describe("Asks for an attachment, whatever the type."),
});
const download = { method: "GET", access: "public", produces: ["*/*"] as string[] } as const;

async function serveArtifact(services: Services, request: Request, artifact: Artifact, download?: boolean) {
  const { fileName, contentType } = artifact;
  return serveBytes(request, await openArtifact(services, artifact), { fileName, contentType, download });
}

const byId = (path: "/api/artifacts/{id}" | "/api/artifacts/{id}/signed", summary: string) =>
  route({
    ...download,
    path,
    summary,
    query: downloadQuery.extend(tokenQuery.shape),
    async handle({ services, request, params, query }) {
      const artifact = await requireReadable(services, request, params.id, query.token);
      return serveArtifact(services, request, artifact, query.download);
    },
  });

export const downloadRoutes = [
  byId("/api/artifacts/{id}", "Download an artifact, whole or one byte range"),
  byId("/api/artifacts/{id}/signed", "Download an artifact by its signed URL"),
  route({
    ...download,
    path: "/api/files/{token}/{fileName}",
    summary: "Download an artifact by a URL that ends in its name",
    query: downloadQuery,
    async handle({ services, request, params, query }) {
      return serveArtifact(services, request, await requireArtifactByToken(services, params.token), query.download);
    },
  }),
];
