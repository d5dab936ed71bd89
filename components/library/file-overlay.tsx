import { useMemo } from "react";
import { ArtifactById } from "@/components/artifacts/artifact-by-id";
import { FullScreenDialog } from "@/components/ui/full-screen-dialog";
import { ViewerHostContext } from "@/lib/client/viewer-host";

/** The viewer over a list. Versions and relatives open in its place. */
export function FileOverlay({ id, onChange }: { id: string; onChange(id: string | undefined): void }) {
  const host = useMemo(() => ({ open: onChange }), [onChange]);
  const close = () => onChange(undefined);
  return (
    <FullScreenDialog title="Viewer" onClose={close}>
      <ViewerHostContext value={host}>
        <ArtifactById id={id} onClose={close} />
      </ViewerHostContext>
    </FullScreenDialog>
  );
}
