import type { ReactNode } from "react";
import { cn } from "@/components/ui/cn";

/** The `panel` of a ViewerLayout. */
export function Panel({ label, className, children }: { label: string; className?: string; children: ReactNode }) {
  return (
    <section
      aria-label={label}
      className={cn(
        "flex @2xl:h-auto h-[42%] @2xl:w-76 shrink-0 flex-col overflow-y-auto border-t @2xl:border-t-0 @2xl:border-l bg-surface text-[0.8125rem]",
        // A phone on its side has no height to spare.
        "[@media(max-height:32rem)]:h-auto [@media(max-height:32rem)]:w-76 [@media(max-height:32rem)]:max-w-[45%] [@media(max-height:32rem)]:border-t-0 [@media(max-height:32rem)]:border-l",
        className,
      )}
    >
      {children}
    </section>
  );
}

type PanelSectionProps = { title: string; action?: ReactNode; children: ReactNode };

export function PanelSection({ title, action, children }: PanelSectionProps) {
  return (
    <div className="flex flex-col gap-2 border-b p-3 last:border-b-0">
      <div className="flex items-center justify-between gap-2">
        <p className="wrap-anywhere font-semibold text-xs">{title}</p>
        {action}
      </div>
      {children}
    </div>
  );
}

/** Names and values in two columns. Those without a value are left out. */
export function Facts({ facts }: { facts: readonly (readonly [name: string, value: ReactNode])[] }) {
  return (
    <dl className="wrap-anywhere grid grid-cols-[minmax(0,5fr)_minmax(0,6fr)] gap-x-3 gap-y-1 text-xs">
      {facts.map(
        ([name, value], row) =>
          value !== null &&
          value !== undefined && (
            <div key={row} className="contents">
              <dt className="text-muted">{name}</dt>
              <dd className="tabular-nums">{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
