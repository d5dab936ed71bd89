import path from "node:path";
import type { ActionJob, ActionResult } from "@/lib/actions/action-kind";
import type { Artifact } from "@/lib/artifacts/artifact";
import { withoutLinks } from "@/lib/artifacts/links/link-text";
import { captureRemote } from "@/lib/artifacts/store-remote";
import { describeError } from "@/lib/errors";
import type { Sent } from "../channels/channel";
import { recordExternalId } from "../ledger";

const MAX_RETURNED_FILES = 20;
const MAX_RETURNED_CHARACTERS = 10_000;

function bounded(returned: unknown) {
  if (returned === undefined) return undefined;
  const json = JSON.stringify(withoutLinks(returned)).replace(/[A-Za-z0-9+/]{500,}=*/g, " [base64 left out]");
  return json.length > MAX_RETURNED_CHARACTERS ? `${json.slice(0, MAX_RETURNED_CHARACTERS)}…` : JSON.parse(json);
}

/** The result of a delivery that went out. A returned file that cannot be kept is a note, not a failure. */
export async function keepOutcome(job: ActionJob, { files = [], returned, ...receipt }: Sent): Promise<ActionResult> {
  const { services, principal, conversation, action, signal } = job;
  if (receipt.externalId) await recordExternalId(services.db, action.id, receipt.externalId);

  const notes = receipt.note ? [receipt.note] : [];
  if (files.length > MAX_RETURNED_FILES) notes.push(`Only the first ${MAX_RETURNED_FILES} returned files were kept.`);
  const artifacts: Artifact[] = [];
  for (const { url, path: remotePath } of files.slice(0, MAX_RETURNED_FILES)) {
    const fileName = path.posix.basename(remotePath);
    await captureRemote(services, {
      url,
      fileName,
      signal,
      ownerId: principal.userId,
      conversationId: conversation?.id,
      producerAgentId: action.tool,
      derivedFrom: action.preview.files.map(({ artifactId }) => artifactId),
    }).then(
      (artifact) => artifacts.push(artifact),
      (error) => notes.push(`"${fileName}" could not be kept: ${describeError(error).message}`),
    );
  }
  return { ...receipt, note: notes.join(" ") || undefined, returned: bounded(returned), artifacts };
}
