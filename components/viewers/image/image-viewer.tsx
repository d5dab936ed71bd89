"use client";

import { X } from "lucide-react";
import { useState } from "react";
import { IconButton } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { FullScreenDialog } from "@/components/ui/full-screen-dialog";
import { LoadingState } from "@/components/ui/states";
import { hasFormat } from "@/lib/contract/format-of";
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

export default function ImageViewer({ artifact, mode, onError }: ViewerProps) {
  const url = useImageUrl(artifact, onError);
  const [enlarged, setEnlarged] = useState(false);
  if (!url) return <LoadingState className="min-h-40" />;

  const picture = { artifact, url, onError };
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
