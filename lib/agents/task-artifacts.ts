import { eq, sql } from "drizzle-orm";
import { agentTasks } from "@/db/schema/agents";
import { artifactNotFound, findVisibleArtifacts, requireArtifact } from "@/lib/artifacts/access";
import { type Artifact, stateOf } from "@/lib/artifacts/artifact";
import { type ArtifactInput, captureArtifact } from "@/lib/artifacts/capture-artifact";
import { isInCatalog, listCatalog } from "@/lib/artifacts/catalog/catalog";
import { artifactIdIn, withoutLinks } from "@/lib/artifacts/links/link-text";
import { requirePlacement } from "@/lib/artifacts/placement";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import type { AgentTask } from "./task-credential";

const MAX_RESULTS = 500;

/** What the task has saved so far, through any process, oldest first. */
export async function taskResultIds({ db }: Services, task: AgentTask): Promise<string[]> {
  const [row] = await db.select({ ids: agentTasks.resultIds }).from(agentTasks).where(eq(agentTasks.id, task.id));
  return row?.ids ?? [];
}

/** All that a task may read, oldest first: its conversation's catalog, its inputs and its results. */
export async function listTaskArtifacts(services: Services, task: AgentTask): Promise<Artifact[]> {
  const { principal, conversationId, inputIds } = task;
  const catalog = conversationId ? await listCatalog(services, principal, conversationId) : [];
  const own = await findVisibleArtifacts(services, principal, [...inputIds, ...(await taskResultIds(services, task))]);
  const ready = own.filter((artifact) => stateOf(artifact, services.now()) === "ready");
  const distinct = new Map([...catalog, ...ready].map((artifact) => [artifact.id, artifact]));
  return [...distinct.values()].sort((a, b) => a.position - b.position);
}

export async function mayTaskRead(services: Services, task: AgentTask, id: string): Promise<boolean> {
  if (task.inputIds.includes(id) || (await taskResultIds(services, task)).includes(id)) return true;
  return task.conversationId !== null && isInCatalog(services.db, task.conversationId, id);
}

export async function requireTaskArtifact(services: Services, task: AgentTask, reference: string): Promise<Artifact> {
  const id = artifactIdIn(reference);
  if (!id || !(await mayTaskRead(services, task, id))) throw artifactNotFound();
  return requireArtifact(services, task.principal, id, "read");
}

/** Stores one result, whether it came over A2A or under the task's credential. */
export async function saveTaskResult(services: Services, task: AgentTask, input: ArtifactInput): Promise<Artifact> {
  const { agent, principal, conversationId } = task;
  if ((await taskResultIds(services, task)).length >= MAX_RESULTS) {
    throw new AppError("limit_exceeded", `A task may return ${MAX_RESULTS} files at most. Put them in an archive.`);
  }
  const { bytes, replaces, ...described } = input;
  const artifact = await captureArtifact(services, {
    // Agents echo what they were sent, signed links included.
    ...withoutLinks(described),
    ...(await requirePlacement(services, principal, { conversationId })),
    bytes,
    replaces,
    origin: input.uri ? "external" : "generated",
    producerAgentId: agent.name,
    derivedFrom: task.inputIds,
    uriRights: agent.allowedUriPrefixes,
  });
  await services.db
    .update(agentTasks)
    .set({ resultIds: sql`array_append(${agentTasks.resultIds}, ${artifact.id}::uuid)` })
    .where(eq(agentTasks.id, task.id));
  return artifact;
}
