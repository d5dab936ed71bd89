import { DetailSection } from "@/components/artifacts/detail-section";
import { useMay } from "@/components/artifacts/use-may";
import { updateArtifact } from "@/lib/client/artifacts";
import { useProjects } from "@/lib/client/projects";
import { useAction } from "@/lib/client/use-action";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { ProjectSelect } from "./project-select";

export default function ProjectSection({ artifact }: { artifact: ArtifactMetadata }) {
  const hasProjects = Boolean(useProjects().data?.projects.length);
  const move = useAction((projectId: string) => updateArtifact(artifact.id, { projectId: projectId || null }));
  const may = useMay(artifact);
  if (!hasProjects && !artifact.projectId) return null;
  return (
    <DetailSection title="Project">
      <ProjectSelect
        aria-label="Project"
        className="w-full"
        disabled={!may("delete")}
        value={artifact.projectId ?? ""}
        onChange={(event) => move.run(event.target.value)}
      />
    </DetailSection>
  );
}
