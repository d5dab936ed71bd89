"use client";

import type { ReactNode } from "react";
import { usePageTitle } from "@/lib/client/use-page-title";

type PageHeaderProps = { title: string; description?: ReactNode; actions?: ReactNode };

/** The page's heading; it also names the browser's tab. */
export function PageHeader({ title, description, actions }: PageHeaderProps) {
  usePageTitle(title);
  return (
    <header className="mb-6 flex flex-wrap items-end justify-between gap-x-6 gap-y-3">
      <div className="min-w-0 flex-1 basis-64">
        <h1 className="wrap-anywhere font-display font-medium text-3xl tracking-tight">{title}</h1>
        {description && <p className="mt-1 max-w-prose text-muted">{description}</p>}
      </div>
      {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
    </header>
  );
}
