import type { ComponentProps, ReactNode } from "react";
import { cn } from "./cn";

type ToggleProps = ComponentProps<"input"> & { label?: ReactNode; hint?: ReactNode };

function Toggle({ label, hint, className, inputClassName, ...props }: ToggleProps & { inputClassName: string }) {
  return (
    <label
      className={cn(
        "flex cursor-pointer items-start gap-2.5 text-sm has-disabled:cursor-default has-disabled:opacity-60",
        className,
      )}
    >
      <input type="checkbox" className={cn("shrink-0 cursor-[inherit]", inputClassName)} {...props} />
      {label && (
        <span className="min-w-0">
          {label}
          {hint && <span className="block text-muted text-xs">{hint}</span>}
        </span>
      )}
    </label>
  );
}

/** A native checkbox. Without `label`, give it an `aria-label`. */
export function Checkbox(props: ToggleProps) {
  return <Toggle inputClassName="mt-0.5 size-4 accent-accent" {...props} />;
}

export function Switch(props: ToggleProps) {
  return (
    <Toggle
      role="switch"
      inputClassName="h-5 w-8 appearance-none rounded-full bg-line-strong p-0.5 transition-colors before:block before:size-4 before:rounded-full before:bg-surface before:transition-transform checked:bg-accent checked:before:translate-x-3"
      {...props}
    />
  );
}
