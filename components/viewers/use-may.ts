import { useProjects } from "@/lib/client/projects";
import { useAccount } from "@/lib/client/use-api";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { type ArtifactAction, isAtLeast, roleNeededTo } from "@/lib/contract/project";
import { useViewerHost } from "./viewer-host";

/** Tells which controls to offer for an artifact. The server decides again when one is used. */
export function useMay({ ownerId, projectId }: ArtifactMetadata) {
  const { isPublic } = useViewerHost();
  const account = useAccount({ enabled: !isPublic });
  const projects = useProjects({ enabled: Boolean(account) && account?.id !== ownerId }).data?.projects;
  const role = account?.id === ownerId ? "owner" : projects?.find(({ id }) => id === projectId)?.role;
  return (action: ArtifactAction) => role !== undefined && isAtLeast(role, roleNeededTo[action]);
}
