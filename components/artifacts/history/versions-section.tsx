import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { DetailSection } from "../detail-section";
import { UploadButton } from "../upload-button";
import { useMay } from "../use-may";
import { useOpenArtifact } from "../use-open-artifact";
import { useVersions } from "./use-versions";

export default function VersionsSection({ artifact }: { artifact: ArtifactMetadata }) {
  const versions = useVersions(artifact);
  const open = useOpenArtifact();
  const may = useMay(artifact);
  return (
    <DetailSection
      title="Versions"
      action={may("write") && <UploadButton size="sm" label="New version" replaces={artifact.id} onUploaded={open} />}
    >
      <p className="text-muted">
        {versions.length === 1
          ? "This is the only version."
          : `This is version ${artifact.version} of ${versions[0]?.version}. Switch, compare and restore above the viewer.`}
      </p>
    </DetailSection>
  );
}
