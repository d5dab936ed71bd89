"use client";

import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { deleteArtifact } from "@/lib/client/artifacts";
import type { ArtifactMetadata } from "@/lib/contract/artifact";

type Props = { artifact: ArtifactMetadata; onClose(): void; onDeleted?(): void };

export function DeleteArtifactDialog({ artifact, onClose, onDeleted }: Props) {
  return (
    <ConfirmDialog
      title={`Delete ${artifact.fileName}?`}
      description="It leaves every conversation that holds it, and links to it stop working."
      confirmLabel="Delete"
      onClose={onClose}
      onConfirm={() => deleteArtifact(artifact.id).then(onDeleted)}
    />
  );
}
