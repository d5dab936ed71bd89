import { useEffect, useEffectEvent, useState } from "react";
import type { MeshSurface } from "@/lib/contract/mesh";
import { decodePacket } from "@/lib/formats/mesh/packet";
import { StageProgress, ViewerLayout } from "../parts/viewer-layout";
import { waitForView } from "../parts/wait-for-view";
import type { ViewerProps } from "../viewer";
import { createMeshClient, type MeshClient } from "./mesh-client";
import { MeshView } from "./mesh-view";

export default function MeshViewer(props: ViewerProps) {
  const { source } = props;
  const [loaded, setLoaded] = useState<{ surface: MeshSurface; client: MeshClient }>();
  const [progress, setProgress] = useState<number>();
  const fail = useEffectEvent(props.onError);

  useEffect(() => {
    const abort = new AbortController();
    async function load() {
      const response = await waitForView(source.viewUrl("mesh"), { signal: abort.signal, onProgress: setProgress });
      const surface = decodePacket<MeshSurface>(await response.arrayBuffer());
      // A step holds a displacement for each point, and a value for each point or face.
      const stepBytes = surface.positions.byteLength + Math.max(surface.nodes.byteLength, surface.owners.byteLength);
      setLoaded({ surface, client: createMeshClient(source.viewUrl, stepBytes) });
    }
    load().catch((error) => abort.signal.aborted || fail(error));
    return () => abort.abort();
  }, [source]);

  if (loaded) return <MeshView {...props} {...loaded} />;
  return (
    <ViewerLayout>
      <StageProgress label="Reading the mesh" progress={progress} />
    </ViewerLayout>
  );
}
