import type { ReactNode } from "react";

type SectionProps = { title: string; description?: ReactNode; action?: ReactNode; children: ReactNode };

/** A headed part of a page. */
export function Section({ title, description, action, children }: SectionProps) {
  return (
    <div className="mt-9 first-of-type:mt-0">
      <div className="mb-3 flex flex-wrap items-end justify-between gap-x-6 gap-y-2">
        <div className="min-w-0 flex-1 basis-56">
          <h2 className="font-display font-medium text-xl">{title}</h2>
          {description && <p className="mt-0.5 max-w-prose text-[0.8125rem] text-muted">{description}</p>}
        </div>
        {action}
      </div>
      {children}
    </div>
  );
}

/** A row of headline figures. */
export function Figures({ figures }: { figures: Record<string, ReactNode> }) {
  return (
    <dl className="grid grid-cols-[repeat(auto-fit,minmax(8.5rem,1fr))] gap-3">
      {Object.entries(figures).map(([name, value]) => (
        <div key={name} className="card px-4 py-3">
          <dt className="text-muted text-xs">{name}</dt>
          <dd className="mt-1 font-display font-medium text-2xl leading-tight">{value}</dd>
        </div>
      ))}
    </dl>
  );
}
