import type { LucideIcon } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { IconButton } from "@/components/ui/button";

export function Toolbar({ label, children }: { label: string; children: ReactNode }) {
  return (
    <fieldset
      aria-label={label}
      className="flex min-h-10 min-w-0 shrink-0 flex-wrap items-center gap-x-0.5 gap-y-1 border-b bg-surface px-2 py-1.5"
    >
      {children}
    </fieldset>
  );
}

/** `label` is the tooltip too. Set `aria-pressed` to make it a toggle. */
export function ToolbarButton({ icon: Icon, ...props }: ComponentProps<typeof IconButton> & { icon: LucideIcon }) {
  return (
    <IconButton size="sm" {...props}>
      {!props.busy && <Icon />}
    </IconButton>
  );
}

export function ToolbarDivider() {
  return <span aria-hidden className="mx-1 h-4 w-px bg-line" />;
}

/** Takes the room that is left, and is cut short before any button wraps. */
export function ToolbarStatus({ children }: { children: ReactNode }) {
  return (
    <span role="status" className="min-w-0 flex-1 truncate px-1.5 text-muted text-xs tabular-nums">
      {children}
    </span>
  );
}

/** Pushes what follows to the far end. */
export function ToolbarSpacer() {
  return <span className="flex-1" />;
}
