import { useRouter } from "next/navigation";
import { useMemo, useRef } from "react";
import { toast } from "sonner";
import { errorMessage, withQuery } from "@/lib/client/api";
import { refreshArtifacts } from "@/lib/client/artifacts";
import { uploadFile } from "@/lib/client/upload-file";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import type { ViewerActions } from "./viewer";
import { useViewerHost } from "./viewer-host";

/** The actions keep their identity, so that a viewer's effects do not run again. */
export function useViewerActions(artifact: ArtifactMetadata): ViewerActions {
  const router = useRouter();
  const host = useViewerHost();
  const latest = useRef({ host, artifact });
  latest.current = { host, artifact };

  return useMemo(() => {
    if (host.isPublic) return {};

    function open(id: string) {
      const { host } = latest.current;
      if (host.open) host.open(id);
      else router.push(`/artifacts/${id}`);
    }

    return {
      async saveDerived(file) {
        const { host, artifact } = latest.current;
        try {
          const saved = await uploadFile(file, { conversationId: host.conversationId, derivedFrom: artifact.id });
          toast.success(`Saved ${saved.fileName}`, { action: { label: "Open", onClick: () => open(saved.id) } });
          await refreshArtifacts();
        } catch (error) {
          toast.error(errorMessage(error));
        }
      },
      ask(text) {
        const { host, artifact } = latest.current;
        if (host.ask) host.ask(artifact, text);
        else router.push(withQuery("/", { attach: artifact.id, text }));
      },
    };
  }, [host.isPublic, router]);
}
