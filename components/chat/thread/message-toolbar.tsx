import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";
import { formatCount, formatDateTime } from "@/lib/client/format";
import { useIsHydrated } from "@/lib/client/use-is-hydrated";
import type { Message } from "@/lib/contract/conversation";
import { BranchSwitcher } from "./branch-switcher";

type Props = { message: Message; alwaysShown?: boolean; className?: string; children: ReactNode };

/** A message's buttons, time and tokens. With a mouse, they show on hover or focus, unless it has branches. */
export function MessageToolbar({ message, alwaysShown, className, children }: Props) {
  const { createdAt, usage, branchIds } = message;
  const tokens = usage ? usage.inputTokens + usage.outputTokens : 0;
  const isHydrated = useIsHydrated();
  const onHover =
    "pointer-fine:opacity-0 transition-opacity group-focus-within/message:opacity-100 group-hover/message:opacity-100 has-aria-expanded:opacity-100";
  return (
    <div className={cn("flex h-7 items-center gap-0.5", !alwaysShown && !branchIds && onHover, className)}>
      <BranchSwitcher message={message} />
      {children}
      <span className="invisible min-w-0 truncate px-1.5 text-muted text-xs group-hover/message:visible">
        <time dateTime={createdAt}>{isHydrated && formatDateTime(createdAt)}</time>
        {tokens > 0 && ` · ${usage?.model} · ${formatCount(tokens, "token")}`}
      </span>
    </div>
  );
}
