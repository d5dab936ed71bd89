import { useEffect, useEffectEvent, useState } from "react";
import type { MeshPicture } from "@/lib/contract/mesh";
import { decodePacket } from "@/lib/formats/mesh/packet";
import { StageProgress, ViewerLayout } from "../parts/viewer-layout";
import { waitForView } from "../parts/wait-for-view";
import type { ViewerProps } from "../viewer";
import { MeshView } from "./mesh-view";

export default function MeshViewer(props: ViewerProps) {
  const { source } = props;
  const [surface, setSurface] = useState<MeshPicture>();
  const [progress, setProgress] = useState<number>();
  const fail = useEffectEvent(props.onError);

  useEffect(() => {
    const abort = new AbortController();
    async function load() {
      const response = await waitForView(source.viewUrl("mesh"), { signal: abort.signal, onProgress: setProgress });
      setSurface(decodePacket<MeshPicture>(await response.arrayBuffer()));
    }
    load().catch((error) => abort.signal.aborted || fail(error));
    return () => abort.abort();
  }, [source]);

  if (surface) return <MeshView {...props} surface={surface} />;
  return (
    <ViewerLayout>
      <StageProgress
        label="Reading the mesh"
        progress={progress}
        posterUrl={props.mode === "preview" ? source.viewUrl("thumbnail") : undefined}
      />
    </ViewerLayout>
  );
}
