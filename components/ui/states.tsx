import { CircleAlert, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { errorMessage } from "@/lib/client/api";
import { type Tone, tones } from "./badge";
import { Button } from "./button";
import { cn } from "./cn";
import { Spinner } from "./spinner";

const centred = "flex h-full flex-col items-center justify-center gap-2 p-6 text-center";

export function Skeleton({ className }: { className?: string }) {
  return <div aria-hidden className={cn("h-4 animate-pulse rounded-lg bg-hover", className)} />;
}

export function LoadingState({ label = "Loading…", className }: { label?: string; className?: string }) {
  return (
    <div role="status" className={cn(centred, "text-muted text-xs", className)}>
      <Spinner className="size-5" />
      {label}
    </div>
  );
}

type EmptyStateProps = {
  icon: LucideIcon;
  title: string;
  children?: ReactNode;
  action?: ReactNode;
  className?: string;
};

export function EmptyState({ icon: Icon, title, children, action, className }: EmptyStateProps) {
  return (
    <div className={cn(centred, className)}>
      <span className="mb-1 grid h-14 w-12 shrink-0 place-items-center rounded-t-full border border-line-strong border-b-2 bg-surface pt-2 text-accent">
        <Icon className="size-5" />
      </span>
      <p className="font-display font-medium text-lg leading-tight">{title}</p>
      {children && <div className="max-w-sm text-balance text-[0.8125rem] text-muted">{children}</div>}
      {action && <div className="mt-2 flex gap-2">{action}</div>}
    </div>
  );
}

type ErrorStateProps = { error: unknown; onRetry?(): unknown; action?: ReactNode; className?: string };

export function ErrorState({ error, onRetry, action, className }: ErrorStateProps) {
  return (
    <div role="alert" className={cn(centred, className)}>
      <CircleAlert className="size-5 text-danger" />
      <p className="wrap-anywhere max-w-md">{errorMessage(error)}</p>
      <div className="mt-1 flex gap-2 empty:hidden">
        {onRetry && (
          <Button size="sm" onClick={() => onRetry()}>
            Try again
          </Button>
        )}
        {action}
      </div>
    </div>
  );
}

type NoticeProps = { tone?: Tone; children: ReactNode; action?: ReactNode; className?: string };

/** An inline message, as under a form. */
export function Notice({ tone = "neutral", children, action, className }: NoticeProps) {
  return (
    <div
      role={tone === "danger" ? "alert" : "status"}
      className={cn(
        "flex flex-wrap items-center gap-x-3 gap-y-2 rounded-xl px-3.5 py-2.5 text-[0.8125rem]",
        tones[tone],
        className,
      )}
    >
      <div className="wrap-anywhere min-w-0 flex-1 basis-52">{children}</div>
      {action}
    </div>
  );
}
