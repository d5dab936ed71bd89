import type { ReactNode } from "react";

export function Fieldset({ label, hint, children }: { label: ReactNode; hint?: string; children: ReactNode }) {
  return (
    <fieldset className="relative grid min-w-0 grid-cols-1 gap-1.5">
      <legend className="mb-1.5 font-medium text-[0.8125rem]">{label}</legend>
      {children}
      {hint && <p className="text-muted text-xs">{hint}</p>}
    </fieldset>
  );
}

/** Keeps the form from being sent, and has the browser say why at this place. */
export function Missing({ message }: { message: string }) {
  return (
    <input
      aria-hidden
      tabIndex={-1}
      className="pointer-events-none absolute bottom-0 left-8 size-px opacity-0"
      ref={(input) => input?.setCustomValidity(message)}
    />
  );
}
