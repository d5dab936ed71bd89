import { findVisibleArtifacts } from "@/lib/artifacts/access";
import type { Artifact } from "@/lib/artifacts/artifact";
import { artifactIdIn } from "@/lib/artifacts/links/link-text";
import { type ErrorCode, isAppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import type { ReturnedPart } from "./a2a/returned-part";
import { partToInput } from "./part-to-input";
import { mayTaskRead, requireTaskArtifact, saveTaskResult, taskResultIds } from "./task-artifacts";
import type { AgentTask } from "./task-credential";

/** Faults of one part. They are reported, and the task goes on. */
const PART_FAULTS: ErrorCode[] = ["invalid_request", "forbidden", "not_found", "expired", "unreadable_file"];

/** Gathers a task's results: the parts that it returns, and what it uploads under its credential. */
export function collectResults(services: Services, task: AgentTask, onResult?: (artifact: Artifact) => void) {
  const results = new Map<string, Artifact>();
  const { partIds = {}, refusals = [] } = task.checkpoint ?? {};

  function add(artifact: Artifact) {
    if (!results.has(artifact.id)) onResult?.(artifact);
    results.set(artifact.id, artifact);
  }

  async function addUploads() {
    const ids = (await taskResultIds(services, task)).filter((id) => !results.has(id));
    for (const artifact of await findVisibleArtifacts(services, task.principal, ids)) add(artifact);
  }

  async function artifactOf(part: ReturnedPart) {
    const uri = part.body.type === "uri" ? part.body.uri : "";
    const id = /^data:/i.test(uri) ? undefined : artifactIdIn(uri);
    // An agent's own URLs may look like ours.
    const isOurs = id && (!/^https?:/i.test(uri) || (await mayTaskRead(services, task, id)));
    if (isOurs) return requireTaskArtifact(services, task, id);
    const input = await partToInput(part, task.agent.name);
    const artifact = await saveTaskResult(services, task, { ...input, replaces: results.get(partIds[part.key] ?? "") });
    partIds[part.key] = artifact.id;
    return artifact;
  }

  async function addPart(part: ReturnedPart) {
    await addUploads();
    try {
      add(await artifactOf(part));
    } catch (error) {
      if (!isAppError(error) || !PART_FAULTS.includes(error.code)) throw error;
      refusals.push(`${part.name?.slice(0, 200) ?? "A file"} was not kept. ${error.message}`);
    }
  }

  return {
    addPart,
    addUploads,
    refusals,
    checkpoint: () => ({ partIds, refusals }),
    artifacts: () => [...results.values()],
  };
}
