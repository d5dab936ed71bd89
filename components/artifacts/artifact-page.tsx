"use client";

import { SidebarButton } from "@/components/ui/sidebar-button";
import { useAccount } from "@/lib/client/use-api";
import { usePageTitle } from "@/lib/client/use-page-title";
import { ViewerHostContext } from "@/lib/client/viewer-host";
import { ArtifactById, FileNotFound, useArtifact } from "./artifact-by-id";

export function ArtifactPage({ id }: { id: string }) {
  const { data: artifact } = useArtifact(id);
  const account = useAccount();
  usePageTitle(artifact?.fileName);
  // What is saved from someone else's file must not land in their conversation.
  const conversationId = (artifact?.ownerId === account?.id && artifact?.conversationId) || undefined;
  return (
    <ViewerHostContext value={{ conversationId }}>
      <ArtifactById id={id} leading={<SidebarButton />} />
    </ViewerHostContext>
  );
}

export function ArtifactNotFound() {
  return (
    <div className="flex h-full flex-col bg-surface">
      <div className="flex h-14 shrink-0 items-center px-2">
        <SidebarButton />
      </div>
      <FileNotFound />
    </div>
  );
}
