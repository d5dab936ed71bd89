import { ChevronDown, Search } from "lucide-react";
import type { ComponentProps } from "react";
import { cn } from "./cn";

const control =
  "h-9 w-full min-w-0 rounded-lg border border-line-strong/70 bg-surface px-3 text-ink text-sm placeholder:text-muted focus-visible:-outline-offset-1 disabled:opacity-50 aria-invalid:border-danger";

export function Input({ className, ...props }: ComponentProps<"input">) {
  return <input className={cn(control, className)} {...props} />;
}

/** `label` is both the accessible name and the placeholder. `className` goes to the wrapper. */
export function SearchInput({ label, className, ...props }: ComponentProps<"input"> & { label: string }) {
  return (
    <div className={cn("relative h-9", className)}>
      <Search className="pointer-events-none absolute inset-y-0 left-2.5 my-auto text-muted" />
      <Input type="search" aria-label={label} placeholder={label} className="h-full pl-8" {...props} />
    </div>
  );
}

export function Textarea({ className, ...props }: ComponentProps<"textarea">) {
  return (
    <textarea className={cn(control, "field-sizing-content h-auto max-h-80 min-h-20 py-2", className)} {...props} />
  );
}

/** A native select, with `<option>` children. `className` goes to the wrapper. */
export function Select({ className, ...props }: ComponentProps<"select">) {
  return (
    <span className={cn("relative inline-flex h-9 min-w-0 text-sm", className)}>
      <select className={cn(control, "h-full appearance-none truncate pr-7 pl-2.5 text-[length:inherit]")} {...props} />
      <ChevronDown className="pointer-events-none absolute inset-y-0 right-2 my-auto size-3.5 text-muted" />
    </span>
  );
}

export function Slider({ className, ...props }: ComponentProps<"input">) {
  return <input type="range" className={cn("h-6 w-full min-w-0 cursor-pointer accent-accent", className)} {...props} />;
}
