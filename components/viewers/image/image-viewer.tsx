"use client";

import { X } from "lucide-react";
import { useState } from "react";
import { IconButton } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { FullScreenDialog } from "@/components/ui/full-screen-dialog";
import { LoadingState } from "@/components/ui/states";
import { hasFormat, isBrowserImage, isRasterImage } from "@/lib/contract/format-of";
import { DownloadButton } from "../parts/download-button";
import { useImageUrl } from "../use-image-url";
import type { ViewerProps } from "../viewer";

type PictureProps = Pick<ViewerProps, "artifact" | "onError"> & { url: string };

function Picture({ artifact, url, onError, className }: PictureProps & { className: string }) {
  return (
    <img
      src={url}
      alt={artifact.description ?? artifact.fileName}
      onError={() => onError(new Error("This image cannot be drawn. It is damaged, or it is not an image."))}
      // Drawings are mostly dark lines on nothing, which a dark theme would hide.
      className={cn("m-auto object-contain", hasFormat(artifact, "svg") && "bg-white", className)}
    />
  );
}

function ZoomablePicture(props: PictureProps) {
  const [zoomed, setZoomed] = useState(false);
  return (
    <div className="h-full overflow-auto bg-sunken">
      <button
        type="button"
        aria-label={zoomed ? "Fit to the window" : "Show at full size"}
        onClick={() => setZoomed(!zoomed)}
        className={cn(
          "flex p-4 -outline-offset-2",
          zoomed ? "min-h-full min-w-full cursor-zoom-out" : "size-full cursor-zoom-in",
        )}
      >
        <Picture {...props} className={zoomed ? "max-w-none" : "max-h-full max-w-full"} />
      </button>
    </div>
  );
}

function Lightbox({ onClose, ...picture }: PictureProps & { onClose(): void }) {
  return (
    <FullScreenDialog title={picture.artifact.fileName} onClose={onClose}>
      <div className="floating absolute top-3 right-3 flex flex-row-reverse p-0.5">
        <IconButton label="Close" onClick={onClose}>
          <X />
        </IconButton>
        <DownloadButton artifact={picture.artifact} />
      </div>
      <ZoomablePicture {...picture} />
    </FullScreenDialog>
  );
}

function Shown({ mode, ...picture }: PictureProps & Pick<ViewerProps, "mode">) {
  const [enlarged, setEnlarged] = useState(false);
  const { artifact } = picture;
  if (mode === "full") return <ZoomablePicture {...picture} />;
  return (
    <>
      <button
        type="button"
        aria-label={`Enlarge ${artifact.fileName}`}
        onClick={() => setEnlarged(true)}
        className="flex min-h-40 w-full cursor-zoom-in bg-sunken -outline-offset-2"
      >
        <Picture {...picture} className="max-h-80 max-w-full" />
      </button>
      {enlarged && <Lightbox {...picture} onClose={() => setEnlarged(false)} />}
    </>
  );
}

function Original({ artifact, mode, onError, onUndrawn }: ViewerProps & { onUndrawn(error: unknown): void }) {
  const url = useImageUrl(artifact, onError);
  return url ? (
    <Shown artifact={artifact} mode={mode} url={url} onError={onUndrawn} />
  ) : (
    <LoadingState className="min-h-40" />
  );
}

/** What the browser cannot draw is drawn by the server: HEIC, which phones also send named .jpg. */
export default function ImageViewer(props: ViewerProps) {
  const { artifact, mode, source, onError } = props;
  const [isConverted, setIsConverted] = useState(!isBrowserImage(artifact));
  if (isConverted) return <Shown artifact={artifact} mode={mode} url={source.viewUrl("image")} onError={onError} />;
  return <Original {...props} onUndrawn={isRasterImage(artifact) ? () => setIsConverted(true) : onError} />;
}
