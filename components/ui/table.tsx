import type { ReactNode } from "react";

/** Styles plain `thead`, `tbody`, `th` and `td` children, and scrolls sideways on a phone. */
export function Table({ label, children }: { label: string; children: ReactNode }) {
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard
    <section aria-label={label} tabIndex={0} className="card relative overflow-x-auto">
      <table className="data-table">{children}</table>
    </section>
  );
}
