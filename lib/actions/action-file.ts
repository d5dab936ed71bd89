import type { ActionRow } from "@/db/schema/actions";
import { requireArtifact } from "@/lib/artifacts/access";
import type { Artifact } from "@/lib/artifacts/artifact";
import { serveBytes } from "@/lib/artifacts/blobs/serve-bytes";
import { openArtifact } from "@/lib/artifacts/open-artifact";
import { requireRendition, serveRendition } from "@/lib/artifacts/renditions";
import type { Principal } from "@/lib/auth/principal";
import type { ActionFile } from "@/lib/contract/action";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { requesterOf } from "./requester-of";

/** An artifact as it stands in an action's preview. */
export const toActionFile = ({ id, fileName, contentType, sizeBytes, sha256 }: Artifact): ActionFile => ({
  artifactId: id,
  fileName,
  contentType,
  sizeBytes,
  sha256,
});

/** While they must decide, approvers see a file by the requester's right. Anyone else needs their own. */
export async function serveActionFile(
  services: Services,
  principal: Principal,
  { request, action, index }: { request: Request; action: ActionRow; index: number },
) {
  const file = action.preview.files[index];
  if (!file) throw new AppError("not_found", "The action has no such file.");
  const isDeciding =
    action.approverIds.includes(principal.userId) &&
    principal.scopes.includes("approve") &&
    (action.status === "awaiting_approval" || action.decidedBy === principal.email);
  const reader = isDeciding ? await requesterOf(services, action) : principal;
  const artifact = await requireArtifact(services, reader, file.artifactId, "read");
  if (!file.rendition) return serveBytes(request, await openArtifact(services, artifact), file);
  return serveRendition(
    services,
    request,
    await requireRendition(services, artifact, file.rendition),
    file.contentType,
  );
}
