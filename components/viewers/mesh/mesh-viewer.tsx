import { useEffect, useEffectEvent, useState } from "react";
import type { MeshPicture } from "@/lib/contract/mesh";
import { decodePacket } from "@/lib/formats/mesh/packet";
import { StageProgress, ViewerLayout } from "../parts/viewer-layout";
import { waitForView } from "../parts/wait-for-view";
import type { ViewerProps } from "../viewer";
import { createMeshClient, type MeshClient } from "./mesh-client";
import { MeshView } from "./mesh-view";

export default function MeshViewer(props: ViewerProps) {
  const { source } = props;
  const [loaded, setLoaded] = useState<{ surface: MeshPicture; client: MeshClient }>();
  const [progress, setProgress] = useState<number>();
  const fail = useEffectEvent(props.onError);

  useEffect(() => {
    const abort = new AbortController();
    async function load() {
      const response = await waitForView(source.viewUrl("mesh"), { signal: abort.signal, onProgress: setProgress });
      const surface = decodePacket<MeshPicture>(await response.arrayBuffer());
      setLoaded({ surface, client: createMeshClient(source.viewUrl, surface) });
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
