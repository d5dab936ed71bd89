"use client";

import { Expand, FileQuestion, Info, MessageSquarePlus, Pencil, Shrink, SquareArrowOutUpRight, X } from "lucide-react";
import { type KeyboardEvent, lazy, type ReactNode, Suspense, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { IconButton } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { EmptyState, LoadingState } from "@/components/ui/states";
import { DownloadButton } from "@/components/viewers/parts/download-button";
import { findViewer } from "@/components/viewers/viewers";
import { useNow } from "@/lib/client/preloaded";
import { useViewerHost, ViewerHostContext } from "@/lib/client/viewer-host";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import { ArtifactIcon } from "./artifact-icon";
import { ArtifactViewer } from "./artifact-viewer";
import { describeArtifact, describeExpiry } from "./describe-artifact";
import { editFormatOf } from "./editor/edit-format";
import { useEditing } from "./editor/use-editing";
import { VersionSwitcher } from "./history/version-switcher";
import { ShareButton } from "./sharing/share-button";
import { useFullScreen } from "./use-full-screen";
import { useMay } from "./use-may";
import { useViewerActions } from "./use-viewer-actions";

const ArtifactDetails = lazy(() => import("./artifact-details"));
const ArtifactEditor = lazy(() => import("./editor/artifact-editor"));

type Props = {
  artifact: ArtifactMetadata;
  /** Without it the panel is the page itself, and its name the page's heading. */
  onClose?(): void;
  /** Goes before the name in the header. */
  leading?: ReactNode;
};

function PanelBody({ artifact }: Props) {
  const viewer = findViewer(artifact);
  return (
    <div data-viewer={viewer?.name} className="relative isolate min-w-0 flex-1 overflow-auto">
      {viewer ? (
        <ArtifactViewer key={artifact.id} artifact={artifact} viewer={viewer} mode="full" />
      ) : (
        <EmptyState
          icon={FileQuestion}
          title="No preview for this type"
          action={<DownloadButton artifact={artifact} withText />}
        >
          Download the file to open it in another program.
        </EmptyState>
      )}
    </div>
  );
}

function AskButton({ artifact }: Props) {
  const { ask } = useViewerActions(artifact);
  return (
    <IconButton label="Ask about this file" onClick={() => ask?.("")}>
      <MessageSquarePlus />
    </IconButton>
  );
}

/** An artifact in full: header, viewer and details. It fills its parent. */
export function ArtifactPanel({ artifact, onClose, leading }: Props) {
  const host = useViewerHost();
  const panel = useRef<HTMLElement>(null);
  const [fullScreen, setFullScreen] = useFullScreen(panel);
  const [showDetails, setShowDetails] = useState(false);
  const [isEditing, setEditing] = useEditing(artifact.id);
  const may = useMay(artifact);
  const now = useNow();
  const editFormat = may("write") ? editFormatOf(artifact) : undefined;
  const Heading = onClose ? "h2" : "h1";

  function askInComposer(about: ArtifactMetadata, text: string) {
    // The composer cannot take the focus while it is covered.
    flushSync(() => setFullScreen(false));
    host.ask?.(about, text);
  }

  function stopEditing() {
    setEditing(false);
    panel.current?.focus();
  }

  function leaveOnEscape(event: KeyboardEvent) {
    if (event.key !== "Escape" || event.defaultPrevented) return;
    if (fullScreen) setFullScreen(false);
    else onClose?.();
  }

  return (
    <ViewerHostContext value={{ ...host, ask: host.ask && askInComposer }}>
      <section
        ref={panel}
        aria-label={`Viewer for ${artifact.fileName}`}
        tabIndex={-1}
        onKeyDown={leaveOnEscape}
        className={cn("flex h-full min-w-0 flex-col bg-surface outline-none", fullScreen && "fixed inset-0 z-40")}
      >
        <div className="flex h-14 shrink-0 items-center border-b px-2">
          {!fullScreen && leading}
          <ArtifactIcon artifact={artifact} className="ml-1 size-8 max-sm:hidden" />
          <div className="mx-2.5 min-w-0 flex-1">
            <Heading className="truncate font-medium">{artifact.fileName}</Heading>
            <p className="truncate text-muted text-xs">
              {describeArtifact(artifact)}
              {!host.isPublic && ` · ${describeExpiry(artifact, now)}`}
            </p>
          </div>
          {editFormat && (
            <IconButton label="Edit text" disabled={isEditing} onClick={() => setEditing(true)}>
              <Pencil />
            </IconButton>
          )}
          {!host.isPublic && <VersionSwitcher artifact={artifact} />}
          {may("write") && <AskButton artifact={artifact} />}
          {may("share") && <ShareButton artifact={artifact} />}
          <DownloadButton artifact={artifact} />
          {!host.isPublic && (
            <IconButton label="Details" aria-pressed={showDetails} onClick={() => setShowDetails(!showDetails)}>
              <Info />
            </IconButton>
          )}
          {onClose && !host.isPublic && (
            <IconButton asChild label="Open in a new tab" className="max-sm:hidden">
              <a href={`/artifacts/${artifact.id}`} target="_blank" rel="noopener">
                <SquareArrowOutUpRight />
              </a>
            </IconButton>
          )}
          <IconButton
            label={fullScreen ? "Leave full screen" : "Full screen"}
            className="max-sm:hidden"
            onClick={() => setFullScreen(!fullScreen)}
          >
            {fullScreen ? <Shrink /> : <Expand />}
          </IconButton>
          {onClose && (
            <IconButton label="Close viewer" onClick={onClose}>
              <X />
            </IconButton>
          )}
        </div>
        <div className="@container/panel relative flex min-h-0 flex-1">
          {editFormat && isEditing ? (
            <div className="isolate min-w-0 flex-1">
              <Suspense fallback={<LoadingState />}>
                <ArtifactEditor key={artifact.id} artifact={artifact} format={editFormat} onClose={stopEditing} />
              </Suspense>
            </div>
          ) : (
            <PanelBody artifact={artifact} />
          )}
          {showDetails && (
            <section
              aria-label="Details"
              className="absolute inset-y-0 right-0 w-80 max-w-full shrink-0 overflow-y-auto border-l bg-canvas shadow-float @3xl/panel:static @3xl/panel:shadow-none"
            >
              <Suspense fallback={<LoadingState />}>
                <ArtifactDetails key={artifact.id} artifact={artifact} onDeleted={onClose} />
              </Suspense>
            </section>
          )}
        </div>
      </section>
    </ViewerHostContext>
  );
}
