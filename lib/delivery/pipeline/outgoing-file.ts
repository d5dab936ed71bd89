import { openAsBlob } from "node:fs";
import { ActionEnded, type ActionJob } from "@/lib/actions/action-kind";
import { requireArtifact } from "@/lib/artifacts/access";
import { signLinks } from "@/lib/artifacts/links/links";
import { createShare, listShares } from "@/lib/artifacts/links/shares";
import { localPathOf } from "@/lib/artifacts/open-artifact";
import { localPathOfRendition, requireRendition } from "@/lib/artifacts/renditions";
import type { ActionFile } from "@/lib/contract/action";
import { isAppError } from "@/lib/errors";
import type { OutgoingFile } from "../calls/sending";
import { SHARE_LINK_DAYS } from "../channels/file-rules";

/** The expiry follows from the action, so that a later attempt finds the link of an earlier one. */
async function shareUrlOf({ services, principal, action }: ActionJob, artifactId: string) {
  const expiresAt = new Date(action.createdAt.getTime() + SHARE_LINK_DAYS * 86_400_000);
  const { shares } = await listShares(services, principal, { artifactId, limit: 100 });
  const earlier = shares.find((share) => share.expiresAt === expiresAt.toISOString());
  return (earlier ?? (await createShare(services, principal, artifactId, expiresAt))).url;
}

/** Checks that the sender may still send an approved file, and that its bytes are those that were approved. */
export async function outgoingFile(job: ActionJob, file: ActionFile): Promise<OutgoingFile> {
  const { services, principal: sender } = job;
  const { fileName, contentType, sizeBytes } = file;
  const artifact = await requireArtifact(services, sender, file.artifactId, "share").catch((error) => {
    if (!isAppError(error, "not_found")) throw error;
    throw new ActionEnded("denied", "not_found", `"${fileName}" was deleted, or the sender lost access to it.`);
  });
  const rendition = file.rendition ? await requireRendition(services, artifact, file.rendition) : undefined;
  if ((rendition?.blob ?? artifact).sha256 !== file.sha256) {
    throw new ActionEnded("denied", "conflict", `"${fileName}" is no longer the file that was approved. Ask again.`);
  }
  const links = () => signLinks(services, sender, { ...artifact, fileName }, "delivery");

  return {
    fileName,
    contentType,
    sizeBytes,
    async blob() {
      const path = await (rendition ? localPathOfRendition(services, rendition) : localPathOf(services, artifact));
      return openAsBlob(path, { type: contentType });
    },
    async publicUrl() {
      const url = new URL((await links()).publicUrl);
      if (file.rendition) {
        url.pathname += "/views/fitted";
        url.searchParams.set("copy", file.rendition);
      }
      return url.href;
    },
    namedUrl: async () => (await links()).namedUrl,
    shareUrl: () => shareUrlOf(job, artifact.id),
  };
}
