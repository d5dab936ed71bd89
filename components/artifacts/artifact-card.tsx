"use client";

import { ClockFading, Maximize2, Trash2 } from "lucide-react";
import { lazy, Suspense, useState } from "react";
import { IconButton } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { DownloadButton } from "@/components/viewers/parts/download-button";
import { findViewer } from "@/components/viewers/viewers";
import { useNow } from "@/lib/client/preloaded";
import { useViewerHost } from "@/lib/client/viewer-host";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { PinButton } from "./artifact-buttons";
import { ArtifactIcon } from "./artifact-icon";
import { ArtifactPreview } from "./artifact-preview";
import { describeArtifact, describeExpiry, expiresSoon } from "./describe-artifact";

const ArtifactOverlay = lazy(() => import("./artifact-overlay"));

type Props = { artifact: ArtifactMetadata; className?: string };

function GoneCard({ artifact, className }: Props) {
  const expired = artifact.state === "expired";
  return (
    <article
      aria-label={artifact.fileName}
      className={cn(
        "flex min-w-0 items-center gap-3 rounded-xl border border-line-strong border-dashed p-2.5 text-muted",
        className,
      )}
    >
      <span className="grid size-9 shrink-0 place-items-center">{expired ? <ClockFading /> : <Trash2 />}</span>
      <div className="min-w-0">
        <p className="truncate font-medium">{artifact.fileName}</p>
        <p className="text-xs">{expired ? "This file has expired" : "This file was deleted"}</p>
      </div>
    </article>
  );
}

export function hasPreview(artifact: ArtifactMetadata): boolean {
  return artifact.state === "ready" && (findViewer(artifact)?.preview ?? "none") !== "none";
}

/** An artifact as messages show it: the preview, if it has one, above its label. */
export function ArtifactCard({ artifact, className, isCompact }: Props & { isCompact?: boolean }) {
  const host = useViewerHost();
  const now = useNow();
  const [overlaid, setOverlaid] = useState(false);
  if (artifact.state !== "ready") return <GoneCard artifact={artifact} className={className} />;

  const viewer = findViewer(artifact);
  const isPreviewed = !isCompact && hasPreview(artifact);
  const open = () => (host.open ? host.open(artifact.id) : setOverlaid(true));
  const warn = !host.isPublic && expiresSoon(artifact, now);
  return (
    <article aria-label={artifact.fileName} className={cn("card min-w-0 overflow-hidden", className)}>
      {viewer && isPreviewed && <ArtifactPreview key={artifact.id} artifact={artifact} viewer={viewer} />}
      <div className="flex items-center pr-2">
        <button
          type="button"
          onClick={open}
          className="group flex min-w-0 flex-1 items-center gap-3 rounded-xl p-2.5 text-left -outline-offset-2"
        >
          <ArtifactIcon artifact={artifact} />
          <span className="min-w-0">
            <span title={artifact.fileName} className="block truncate font-medium group-hover:text-accent">
              {artifact.fileName}
            </span>
            <span className="block truncate text-muted text-xs">
              {describeArtifact(artifact)}
              {warn && <span className="text-warning"> · {describeExpiry(artifact, now)}</span>}
            </span>
          </span>
        </button>
        {warn && <PinButton artifact={artifact} size="sm" />}
        {isPreviewed && (
          <IconButton size="sm" label={`Open ${artifact.fileName}`} onClick={open}>
            <Maximize2 className="size-3.5" />
          </IconButton>
        )}
        <DownloadButton artifact={artifact} size="sm" />
      </div>
      {overlaid && (
        <Suspense>
          <ArtifactOverlay artifact={artifact} onClose={() => setOverlaid(false)} />
        </Suspense>
      )}
    </article>
  );
}
