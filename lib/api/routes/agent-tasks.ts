import { z } from "zod";
import { only } from "@/db/database";
import { requireSameFile } from "@/lib/agents/require-same-file";
import { listTaskArtifacts, requireTaskArtifact, saveTaskResult } from "@/lib/agents/task-artifacts";
import { type AgentTask, authenticateTask } from "@/lib/agents/task-credential";
import type { Artifact } from "@/lib/artifacts/artifact";
import { serveBytes } from "@/lib/artifacts/blobs/serve-bytes";
import type { ArtifactInput } from "@/lib/artifacts/capture-artifact";
import { catalogResponse, toCatalogEntries } from "@/lib/artifacts/catalog/catalog-entries";
import { entryToInput } from "@/lib/artifacts/catalog/register-entry";
import { artifactIdIn } from "@/lib/artifacts/links/link-text";
import { presentArtifact } from "@/lib/artifacts/links/links";
import { openArtifact } from "@/lib/artifacts/open-artifact";
import { artifactMetadataSchema } from "@/lib/contract/artifact";
import { catalogEntrySchema, newCatalogEntrySchema } from "@/lib/contract/catalog";
import { hashInput, idempotencyKeyOf, onceForKey } from "@/lib/platform/keyed-calls";
import type { Services } from "@/lib/platform/services";
import { declaredLength, streamBody } from "../read-request";
import { route } from "../route";

const entryOf = async ({ db }: Services, task: AgentTask, artifact: Artifact) =>
  only(await toCatalogEntries(db, task.conversationId, [artifact]));

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

const sameFileQuery = z.object({
  sizeBytes: z.coerce
    .number()
    .optional()
    .describe("With a `file://` URI: what the agent sees there. 409 if it differs."),
  modifiedSeconds: z.coerce.number().optional().describe("Likewise, the file's time of change, in Unix seconds."),
});

/** A kit repeats a request whose answer was lost, as in a restart, under the same `Idempotency-Key`. */
async function saveOnce(services: Services, task: AgentTask, request: Request, input: () => Promise<ArtifactInput>) {
  const save = async () => saveTaskResult(services, task, await input());
  const key = idempotencyKeyOf(request);
  if (!key) return save();
  const call = {
    userId: task.userId,
    key: `task:${task.id}:${key}`,
    inputHash: hashInput(request.url.split("/api/")[1]),
  };
  const { id } = await onceForKey(services, { ...call, signal: request.signal }, async () => ({
    id: (await save()).id,
  }));
  return requireTaskArtifact(services, task, id);
}

const uploadQuery = z.object({
  fileName: z.string().min(1).max(1000),
  details: z
    .string()
    .transform(parseJson)
    .pipe(newCatalogEntrySchema.pick({ description: true, tags: true, metadata: true, json_type: true }))
    .optional()
    .describe("JSON with `description`, `tags`, `metadata` and `json_type`."),
});

/** All that a task's credential opens. They take no other credential, and no other route takes that one. */
export const agentTaskRoutes = [
  route({
    method: "GET",
    path: "/api/task/artifacts",
    summary: "For an agent's task: list the catalog",
    access: "public",
    response: z.object({ artifacts: z.array(catalogEntrySchema) }),
    async handle({ services, request }) {
      const task = await authenticateTask(services, request);
      const artifacts = await listTaskArtifacts(services, task);
      return catalogResponse(services.db, task.conversationId, artifacts);
    },
  }),
  route({
    method: "GET",
    path: "/api/task/artifacts/{id}",
    summary: "For an agent's task: read an entry",
    access: "public",
    response: catalogEntrySchema,
    async handle({ services, request, params }) {
      const task = await authenticateTask(services, request);
      return entryOf(services, task, await requireTaskArtifact(services, task, params.id));
    },
  }),
  route({
    method: "GET",
    path: "/api/task/artifacts/{id}/content",
    summary: "For an agent's task: download an entry's body",
    access: "public",
    produces: ["*/*"],
    async handle({ services, request, params }) {
      const artifact = await requireTaskArtifact(services, await authenticateTask(services, request), params.id);
      return serveBytes(request, await openArtifact(services, artifact), artifact);
    },
  }),
  route({
    method: "POST",
    path: "/api/task/artifacts/{id}/sign",
    summary: "For an agent's task: get fresh links to an entry",
    access: "public",
    response: artifactMetadataSchema,
    async handle({ services, request, params }) {
      const task = await authenticateTask(services, request);
      return presentArtifact(services, task.principal, await requireTaskArtifact(services, task, params.id));
    },
  }),
  route({
    method: "POST",
    path: "/api/task/artifacts",
    summary: "For an agent's task: add JSON, text, a URI or a citation to its results",
    access: "public",
    query: sameFileQuery,
    body: newCatalogEntrySchema,
    response: catalogEntrySchema,
    status: 201,
    async handle({ services, request, query, body }) {
      const task = await authenticateTask(services, request);
      const existing = artifactIdIn(body.uri ?? "");
      const artifact = existing
        ? await requireTaskArtifact(services, task, existing)
        : await saveOnce(services, task, request, async () => {
            await requireSameFile(services, task, body.uri ?? "", query);
            return entryToInput(body);
          });
      return entryOf(services, task, artifact);
    },
  }),
  route({
    method: "POST",
    path: "/api/task/files",
    summary: "For an agent's task: upload a result",
    access: "public",
    query: uploadQuery,
    consumes: ["*/*"],
    response: catalogEntrySchema,
    status: 201,
    async handle({ services, request, query }) {
      const task = await authenticateTask(services, request);
      const artifact = await saveOnce(services, task, request, async () => ({
        ...entryToInput({ ...query.details, name: query.fileName, mime_type: request.headers.get("content-type") }),
        bytes: streamBody(request),
        declaredBytes: declaredLength(request),
      }));
      return entryOf(services, task, artifact);
    },
  }),
];
