import type { UploadLabels } from "@/db/schema/uploads";
import type { Principal } from "@/lib/auth/principal";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { requireArtifact } from "../access";
import { requirePlacement } from "../placement";

type Named = Omit<UploadLabels, "filename" | "filetype">;

/** Checks what an upload names. A resumable one is checked again at its end, because rights can be lost in between. */
export async function requireDestination(services: Services, principal: Principal, named: Named) {
  const placement = await requirePlacement(services, principal, named);
  const source = named.derivedFrom && (await requireArtifact(services, principal, named.derivedFrom, "read"));
  const replaces = named.replaces ? await requireArtifact(services, principal, named.replaces, "write") : undefined;
  if (replaces && named.projectId && named.projectId !== replaces.projectId) {
    throw new AppError(
      "invalid_request",
      "A new version stays with its document. Leave projectId out, or move it first.",
    );
  }
  return { ...placement, derivedFrom: source ? [source.id] : [], replaces };
}
