import { useRouter } from "next/navigation";
import { useMemo, useRef } from "react";
import { toast } from "sonner";
import type { ViewerActions } from "@/components/viewers/viewer";
import { errorMessage, withQuery } from "@/lib/client/api";
import { refreshArtifacts } from "@/lib/client/artifacts";
import { uploadFile } from "@/lib/client/upload-file";
import { useViewerHost } from "@/lib/client/viewer-host";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { useMay } from "./use-may";

/** Shows an artifact beside the page where the page can, and else on a page of its own. */
export function useOpenArtifact() {
  const router = useRouter();
  return useViewerHost().open ?? ((id: string) => router.push(`/artifacts/${id}`));
}

/** The actions keep their identity, so that a viewer's effects do not run again. */
export function useViewerActions(artifact: ArtifactMetadata): ViewerActions {
  const router = useRouter();
  const host = useViewerHost();
  const open = useOpenArtifact();
  const mayAttach = useMay(artifact)("write");
  const latest = useRef({ host, artifact, open });
  latest.current = { host, artifact, open };

  return useMemo(() => {
    if (host.isPublic) return {};

    function ask(text: string) {
      const { host, artifact } = latest.current;
      if (host.ask) host.ask(artifact, text);
      else router.push(withQuery("/", { attach: artifact.id, text }));
    }

    return {
      ask: mayAttach ? ask : undefined,
      async saveDerived(file) {
        const { host, artifact } = latest.current;
        try {
          const saved = await uploadFile(file, { conversationId: host.conversationId, derivedFrom: artifact.id });
          toast.success(`Saved ${saved.fileName}`, {
            action: { label: "Open", onClick: () => latest.current.open(saved.id) },
          });
          await refreshArtifacts();
        } catch (error) {
          toast.error(errorMessage(error));
        }
      },
    };
  }, [host.isPublic, mayAttach, router]);
}
