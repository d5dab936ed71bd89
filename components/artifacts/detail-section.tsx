import type { ReactNode } from "react";

export function DetailSection({ title, action, children }: { title: string; action?: ReactNode; children: ReactNode }) {
  return (
    <div className="border-b p-4 text-[0.8125rem]">
      <div className="mb-2 flex min-h-7 items-center justify-between gap-2">
        <h2 className="eyebrow">{title}</h2>
        {action}
      </div>
      {children}
    </div>
  );
}
