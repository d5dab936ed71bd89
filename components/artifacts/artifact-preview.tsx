"use client";

import { lazy, Suspense, useEffect, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { LoadingState } from "@/components/ui/states";
import { canDraw3d } from "@/components/viewers/parts/can-draw-3d";
import { Poster } from "@/components/viewers/parts/poster";
import type { Viewer } from "@/components/viewers/viewer";
import { useInView } from "@/lib/client/use-in-view";
import { useViewerSource } from "@/lib/client/viewer-host";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { usePreviewSlot } from "./use-preview-slot";

const ArtifactViewer = lazy(async () => ({ default: (await import("./artifact-viewer")).ArtifactViewer }));

type Props = { artifact: ArtifactMetadata; viewer: Viewer };

function FixedPreview({ artifact, viewer }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const inView = useInView(box);
  const hasPoster = viewer.hasPoster && artifact.body !== "uri";
  // The server's picture of a model says more than an error about the browser.
  const isWanted = inView && (!hasPoster || canDraw3d());
  const slot = usePreviewSlot(isWanted);
  const source = useViewerSource(artifact);
  return (
    <div
      ref={box}
      data-viewer={viewer.name}
      className="group/preview relative isolate h-72 overflow-hidden border-b bg-sunken"
    >
      {hasPoster && (
        <Poster url={source.viewUrl("thumbnail")} className="-z-10 group-has-[[role=alert]]/preview:hidden" />
      )}
      {slot.granted && (
        <Suspense fallback={<LoadingState />}>
          <ArtifactViewer artifact={artifact} viewer={viewer} mode="preview" />
        </Suspense>
      )}
      {isWanted && !slot.granted && (
        <Button size="sm" className="absolute top-1/2 left-1/2 -translate-1/2" onClick={slot.claim}>
          Show preview
        </Button>
      )}
    </div>
  );
}

function ContentPreview({ artifact, viewer }: Props) {
  const box = useRef<HTMLDivElement>(null);
  const inView = useInView(box);
  // Once unmounted, a preview keeps its height, so that the thread does not jump.
  const [{ mounted, minHeight }, setShown] = useState({ mounted: false, minHeight: 56 });

  useEffect(() => {
    const height = box.current?.offsetHeight ?? 0;
    setShown((shown) => {
      if (inView) return { ...shown, mounted: true };
      return shown.mounted && !viewer.keepsPlaying ? { mounted: false, minHeight: height } : shown;
    });
  }, [inView, viewer]);

  return (
    <div
      ref={box}
      data-viewer={viewer.name}
      style={{ minHeight }}
      className="relative isolate max-h-[26rem] overflow-auto border-b"
    >
      {mounted && (
        <Suspense fallback={<LoadingState />}>
          <ArtifactViewer artifact={artifact} viewer={viewer} mode="preview" />
        </Suspense>
      )}
    </div>
  );
}

/** The compact form of a viewer, mounted only while it is in view. */
export function ArtifactPreview(props: Props) {
  return props.viewer.preview === "fixed" ? <FixedPreview {...props} /> : <ContentPreview {...props} />;
}
