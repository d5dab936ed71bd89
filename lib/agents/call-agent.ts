import type { AgentRow } from "@/db/schema/agents";
import type { Artifact } from "@/lib/artifacts/artifact";
import { toCatalogEntries, withinBodyBudget } from "@/lib/artifacts/catalog/catalog-entries";
import { signLinks } from "@/lib/artifacts/links/links";
import type { Principal } from "@/lib/auth/principal";
import type { Services } from "@/lib/platform/services";
import { runTask } from "./a2a/run-task";
import { takeThread } from "./agent-threads";
import { catalogForAgent } from "./catalog-for-agent";
import { followTask, type TaskWatcher } from "./follow-task";
import { reachAgent } from "./manage-agents";
import { listTaskArtifacts } from "./task-artifacts";
import { type AgentTask, openTask } from "./task-credential";

type AgentCall = TaskWatcher & {
  agent: AgentRow;
  principal: Principal;
  conversationId: string | null;
  /** The reply that waits for the task, and the call in it. */
  messageId?: string;
  toolCallId?: string;
  message: string;
  params: Record<string, unknown>;
  /** Already checked for access. */
  inputs: Artifact[];
};

/** Begins one task, and follows it to its end or to its question. */
export async function callAgent(services: Services, call: AgentCall) {
  const { agent, principal, conversationId, messageId, toolCallId, inputs } = call;
  const connection = await reachAgent(services, agent, call.signal);
  const inputIds = inputs.map(({ id }) => id);
  const { task, token } = await openTask(services, {
    agent,
    principal,
    conversationId,
    messageId,
    toolCallId,
    inputIds,
  });

  return followTask(services, task, call, async (following) => {
    const readable = await listTaskArtifacts(services, task);
    const entries = await toCatalogEntries(services.db, conversationId, readable, withinBodyBudget(readable, inputIds));
    return runTask(connection, {
      ...following,
      text: call.message,
      files: await Promise.all(
        inputs.filter(({ body }) => body !== "none").map((input) => asFile(services, task, input)),
      ),
      data: { ...call.params, artifact_id: inputIds[0] ?? null, artifacts: catalogForAgent(entries, inputIds) },
      metadata: { vitrine: { baseUrl: services.baseUrl, token } },
      thread: await takeThread(services, task),
    });
  });
}

async function asFile(services: Services, { principal }: AgentTask, artifact: Artifact) {
  const { id, fileName, contentType } = artifact;
  return { id, fileName, contentType, url: (await signLinks(services, principal, artifact, "chat")).publicUrl };
}
