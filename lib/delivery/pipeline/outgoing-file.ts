import { openAsBlob } from "node:fs";
import { ActionEnded } from "@/lib/actions/action-kind";
import { requireArtifact } from "@/lib/artifacts/access";
import { signLinks } from "@/lib/artifacts/links";
import { localPathOf } from "@/lib/artifacts/open-artifact";
import { localPathOfRendition, requireRendition } from "@/lib/artifacts/renditions";
import type { Principal } from "@/lib/auth/principal";
import type { ActionFile } from "@/lib/contract/action";
import { isAppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import type { OutgoingFile } from "../clients/sending";

/** Checks that the sender may still send an approved file, and that its bytes are those that were approved. */
export async function outgoingFile(services: Services, sender: Principal, file: ActionFile): Promise<OutgoingFile> {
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
  };
}
