import type { AgentRow } from "@/db/schema/agents";
import type { Artifact } from "@/lib/artifacts/artifact";
import { toCatalogEntries, withinBodyBudget } from "@/lib/artifacts/catalog/catalog-entries";
import { replaceLinksWithIds } from "@/lib/artifacts/links/link-text";
import { signLinks } from "@/lib/artifacts/links/links";
import type { Principal } from "@/lib/auth/principal";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { runTask, type TaskOutcome } from "./a2a/run-task";
import { saveThread, takeThread } from "./agent-threads";
import { catalogForAgent } from "./catalog-for-agent";
import { collectResults } from "./collect-results";
import { reachAgent } from "./manage-agents";
import { listTaskArtifacts } from "./task-artifacts";
import { type AgentTask, withTaskCredential } from "./task-credential";

const MAX_PROGRESS_CHARACTERS = 500;

type AgentCall = {
  agent: AgentRow;
  principal: Principal;
  conversationId: string | null;
  message: string;
  params: Record<string, unknown>;
  /** Already checked for access. */
  inputs: Artifact[];
  signal: AbortSignal;
  onProgress?(message: string): void;
  onResult?(artifact: Artifact): void;
};

/** Runs one task to its end, or to its question. If it fails, `onResult` has heard of all that it had delivered. */
export async function callAgent(services: Services, call: AgentCall) {
  const { agent, principal, conversationId, inputs, signal } = call;
  const connection = await reachAgent(services, agent, signal);
  const inputIds = inputs.map(({ id }) => id);

  return withTaskCredential(services, { agent, principal, conversationId, inputIds }, async (task, token) => {
    const results = collectResults(services, task, call.onResult);
    const readable = await listTaskArtifacts(services, task);
    const entries = await toCatalogEntries(services.db, conversationId, readable, withinBodyBudget(readable, inputIds));
    const { state, text, thread } = await runTask(connection, {
      text: call.message,
      files: await Promise.all(
        inputs.filter(({ body }) => body !== "none").map((input) => asFile(services, task, input)),
      ),
      data: { ...call.params, artifact_id: inputIds[0] ?? null, artifacts: catalogForAgent(entries, inputIds) },
      metadata: { vitrine: { baseUrl: services.baseUrl, token } },
      thread: await takeThread(services, task),
      signal,
      silenceMs: agent.timeoutSeconds * 1000,
      onProgress: (line) => call.onProgress?.(replaceLinksWithIds(line).slice(0, MAX_PROGRESS_CHARACTERS)),
      onPart: results.addPart,
    }).finally(results.addUploads);

    const asks = state === "input-required";
    await saveThread(services, task, asks ? thread : { contextId: thread.contextId });
    if (state !== "completed" && !asks) throw failure(agent, state, replaceLinksWithIds(text));
    const said = [replaceLinksWithIds(text), ...results.refusals].filter(Boolean).join("\n\n");
    return { text: said, artifacts: results.artifacts(), asks };
  });
}

async function asFile(services: Services, { principal }: AgentTask, artifact: Artifact) {
  const { id, fileName, contentType } = artifact;
  return { id, fileName, contentType, url: (await signLinks(services, principal, artifact, "chat")).publicUrl };
}

const endings = {
  failed: "failed",
  rejected: "declined the task",
  canceled: "cancelled the task",
  "auth-required": "asks for a sign-in of its own, which Vitrine cannot give",
} satisfies Partial<Record<TaskOutcome["state"], string>>;

function failure({ name }: AgentRow, state: keyof typeof endings, text: string) {
  return new AppError("provider_failed", `@${name} ${endings[state]}${text ? `: ${text.slice(0, 2000)}` : "."}`);
}
