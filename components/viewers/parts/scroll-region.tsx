import type { ComponentProps } from "react";
import { cn } from "@/components/ui/cn";

/** Fills a ViewerLayout's stage, and scrolls by keyboard too. */
export function ScrollRegion({ label, className, ...props }: ComponentProps<"section"> & { label: string }) {
  return (
    <section
      aria-label={label}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
      tabIndex={0}
      className={cn("absolute inset-0 overflow-auto bg-surface -outline-offset-2", className)}
      {...props}
    />
  );
}

/** The last line of a preview, saying how much more there is. */
export function PreviewCaption({ children }: { children: string }) {
  return <p className="border-t px-3.5 py-1.5 text-muted text-xs tabular-nums">{children}</p>;
}
