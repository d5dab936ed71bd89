import { FullScreenDialog } from "@/components/ui/full-screen-dialog";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { ArtifactPanel } from "./artifact-panel";

export default function ArtifactOverlay({ artifact, onClose }: { artifact: ArtifactMetadata; onClose(): void }) {
  return (
    <FullScreenDialog title={artifact.fileName} onClose={onClose}>
      <ArtifactPanel artifact={artifact} onClose={onClose} />
    </FullScreenDialog>
  );
}
