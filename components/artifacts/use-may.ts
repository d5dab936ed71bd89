import { useProjects } from "@/lib/client/projects";
import { useAccount } from "@/lib/client/use-api";
import { useViewerHost } from "@/lib/client/viewer-host";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { type ArtifactAction, isAtLeast, type ProjectRole, roleNeededTo } from "@/lib/contract/project-roles";

/** Tells which controls to offer: those that apply to any of the artifacts. The server decides again when one is used. */
export function useMay(...artifacts: ArtifactMetadata[]) {
  const { isPublic } = useViewerHost();
  const account = useAccount({ enabled: !isPublic });
  const isOwn = ({ ownerId }: ArtifactMetadata) => ownerId === account?.id;
  const projects = useProjects({ enabled: Boolean(account) && !artifacts.every(isOwn) }).data?.projects;
  const roles = artifacts.flatMap((artifact): ProjectRole | [] =>
    isOwn(artifact) ? "owner" : (projects?.find(({ id }) => id === artifact.projectId)?.role ?? []),
  );
  return (action: ArtifactAction) => roles.some((role) => isAtLeast(role, roleNeededTo[action]));
}
