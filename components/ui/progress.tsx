import { cn } from "./cn";

/** `value` runs from 0 to 1; leave it out while the amount is unknown. */
export function Progress({ value, label, className }: { value?: number; label: string; className?: string }) {
  const percent = value === undefined ? undefined : Math.round(Math.min(1, value) * 100);
  return (
    <div
      role="progressbar"
      aria-label={label}
      aria-valuenow={percent}
      className={cn("h-1.5 overflow-hidden rounded-full bg-hover", className)}
    >
      <div
        className={cn(
          "h-full rounded-full bg-accent transition-[width]",
          percent === undefined && "animate-pulse opacity-50",
        )}
        style={{ width: `${percent ?? 100}%` }}
      />
    </div>
  );
}
