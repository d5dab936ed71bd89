import type { ComponentProps, ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { Progress } from "@/components/ui/progress";
import { Poster } from "./poster";

type ViewerLayoutProps = {
  toolbar?: ReactNode;
  /** Beside the stage where there is room, and under it where there is not. */
  panel?: ReactNode;
  footer?: ReactNode;
  /** The stage, which is positioned: fill it with `absolute inset-0`. */
  children: ReactNode;
};

export function ViewerLayout({ toolbar, panel, footer, children }: ViewerLayoutProps) {
  return (
    <div className="@container flex size-full min-h-0 flex-col bg-surface">
      {toolbar}
      <div className="flex min-h-0 flex-1 @2xl:flex-row flex-col [@media(max-height:32rem)]:flex-row">
        <div className="relative min-h-0 min-w-0 flex-1 overflow-hidden bg-sunken">{children}</div>
        {panel}
      </div>
      {footer}
    </div>
  );
}

const corners = {
  "top-left": "top-2 left-2",
  "top-right": "top-2 right-2",
  "bottom-left": "bottom-2 left-2",
  "bottom-right": "right-2 bottom-2",
};

/** A small card over a corner of the stage, as for a legend or a picked point. */
export function StageCard({ corner, className, ...props }: ComponentProps<"div"> & { corner: keyof typeof corners }) {
  return (
    <div
      className={cn(
        "absolute max-w-[calc(100%-1rem)] rounded-lg border bg-surface/95 px-2.5 py-1.5 text-xs shadow-raised",
        corners[corner],
        className,
      )}
      {...props}
    />
  );
}

/** Covers the stage while a file is prepared. `progress` runs from 0 to 1. */
export function StageProgress({
  label,
  progress,
  posterUrl,
}: {
  label: string;
  progress?: number;
  posterUrl?: string;
}) {
  return (
    <div
      role="status"
      className={cn(
        "absolute inset-0 flex flex-col items-center bg-sunken",
        posterUrl ? "justify-end gap-1 p-1.5" : "justify-center gap-3 p-6",
      )}
    >
      {posterUrl && <Poster url={posterUrl} />}
      <Progress label={label} value={progress} className="relative w-44 max-w-full" />
      <p className="relative text-muted text-xs tabular-nums">
        {label}
        {progress ? ` ${Math.round(progress * 100)}%` : ""}
      </p>
    </div>
  );
}
