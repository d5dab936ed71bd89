import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { formatDateTime } from "@/lib/client/format";
import { useIsHydrated } from "@/lib/client/use-is-hydrated";

type Props = { createdAt: string; alwaysShown?: boolean; className?: string; children: ReactNode };

/** A message's buttons and time. With a mouse, they show on hover or focus. */
export function MessageToolbar({ createdAt, alwaysShown, className, children }: Props) {
  const isHydrated = useIsHydrated();
  const onHover =
    "pointer-fine:opacity-0 transition-opacity group-focus-within/message:opacity-100 group-hover/message:opacity-100 has-aria-expanded:opacity-100";
  return (
    <div className={cn("flex h-7 items-center gap-0.5", !alwaysShown && onHover, className)}>
      {children}
      <time dateTime={createdAt} className="invisible px-1.5 text-muted text-xs group-hover/message:visible">
        {isHydrated && formatDateTime(createdAt)}
      </time>
    </div>
  );
}
