"use client";

import { type KeyboardEvent, type PointerEvent, useEffect, useRef } from "react";
import { FullScreenDialog } from "@/components/ui/full-screen-dialog";
import { useMediaQuery } from "@/lib/client/use-media-query";
import { usePreference } from "@/lib/client/use-preference";
import { ArtifactById } from "./artifact-by-id";

const MIN_PERCENT = 30;
const MAX_PERCENT = 75;
const DEFAULT_PERCENT = 55;
const keySteps: Record<string, number> = { ArrowLeft: 3, ArrowRight: -3, Home: -100, End: 100 };

type Props = { artifactId: string; onClose(): void };

function ResizablePanel({ artifactId, onClose }: Props) {
  const panel = useRef<HTMLElement>(null);
  const [saved, save] = usePreference("vitrine.panelPercent");
  const percent = Number(saved ?? DEFAULT_PERCENT);
  const resize = (next: number) => save(String(Math.min(MAX_PERCENT, Math.max(MIN_PERCENT, next))));

  useEffect(() => {
    const opener = document.activeElement;
    panel.current?.focus();
    return () => {
      if (opener instanceof HTMLElement && document.activeElement === document.body)
        opener.focus({ preventScroll: true });
    };
  }, []);

  function drag(event: PointerEvent) {
    const row = panel.current?.parentElement?.getBoundingClientRect();
    if (row && event.currentTarget.hasPointerCapture(event.pointerId))
      resize(((row.right - event.clientX) / row.width) * 100);
  }

  function closeOnEscape(event: KeyboardEvent) {
    // Escape from further in belongs to the panel, which may have full screen to leave first.
    if (event.key === "Escape" && event.target === event.currentTarget) onClose();
  }

  return (
    <aside
      ref={panel}
      aria-label="Viewer"
      tabIndex={-1}
      onKeyDown={closeOnEscape}
      style={{ width: `${percent}%` }}
      className="relative max-w-[calc(100%-20rem)] shrink-0 border-l outline-none"
    >
      <hr
        tabIndex={0}
        aria-label="Resize the viewer"
        aria-orientation="vertical"
        aria-valuemin={MIN_PERCENT}
        aria-valuemax={MAX_PERCENT}
        aria-valuenow={Math.round(percent)}
        onPointerDown={(event) => {
          event.preventDefault();
          event.currentTarget.setPointerCapture(event.pointerId);
        }}
        onPointerMove={drag}
        onDoubleClick={() => resize(DEFAULT_PERCENT)}
        onKeyDown={(event) => resize(percent + (keySteps[event.key] ?? 0))}
        className="absolute inset-y-0 -left-1 z-10 h-full w-1.5 cursor-col-resize touch-none border-0 outline-none transition-colors hover:bg-accent/40 focus-visible:bg-accent"
      />
      <ArtifactById id={artifactId} onClose={onClose} />
    </aside>
  );
}

/** Put it last in a flex row. On a narrow screen it covers the page instead. */
export default function SidePanel({ artifactId, onClose }: Props) {
  const isWide = useMediaQuery("(min-width: 64rem)");
  if (isWide) return <ResizablePanel artifactId={artifactId} onClose={onClose} />;
  return (
    <FullScreenDialog title="Viewer" onClose={onClose}>
      <ArtifactById id={artifactId} onClose={onClose} />
    </FullScreenDialog>
  );
}
