"use client";

import { useParams } from "next/navigation";
import { ArtifactById, useArtifact } from "@/components/artifacts/artifact-by-id";
import { SidebarButton } from "@/components/ui/sidebar-button";
import { useAccount } from "@/lib/client/use-api";
import { usePageTitle } from "@/lib/client/use-page-title";
import { ViewerHostContext } from "@/lib/client/viewer-host";

export default function ArtifactPage() {
  const { id } = useParams<{ id: string }>();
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
