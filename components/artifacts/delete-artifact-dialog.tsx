"use client";

import { useState } from "react";
import { Checkbox } from "@/components/ui/checkbox";
import { ConfirmDialog } from "@/components/ui/confirm-dialog";
import { formatCount } from "@/lib/client/format";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { changeFiles } from "./change-files";
import { useVersions } from "./history/use-versions";

type Props = { artifact: ArtifactMetadata; onClose(): void; onDeleted?(): void };

/** Lists show a document as its newest version, so deleting that one takes the others too, unless the person says not. */
export function DeleteArtifactDialog({ artifact, onClose, onDeleted }: Props) {
  const { id, fileName, version } = artifact;
  const others = useVersions(artifact).filter((other) => other.id !== id && other.state === "ready");
  const isNewest = others.every((other) => other.version < version);
  const [takesAll, setTakesAll] = useState(true);
  const withEarlierVersions = others.length > 0 && isNewest && takesAll;

  async function remove() {
    const refused = await changeFiles({ action: "delete", ids: [id], withEarlierVersions });
    if (!refused.includes(id)) onDeleted?.();
  }

  return (
    <ConfirmDialog
      title={isNewest ? `Delete ${fileName}?` : `Delete version ${version} of ${fileName}?`}
      description="It goes to the bin. It leaves every conversation that holds it, and links to it stop working."
      confirmLabel="Delete"
      onClose={onClose}
      onConfirm={remove}
    >
      {others.length > 0 && isNewest && (
        <Checkbox
          label={`Also delete ${formatCount(others.length, "earlier version")}`}
          checked={takesAll}
          onChange={({ target }) => setTakesAll(target.checked)}
        />
      )}
    </ConfirmDialog>
  );
}
