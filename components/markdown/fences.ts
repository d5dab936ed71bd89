import { type ComponentType, lazy } from "react";

/** `complete` is false while the fence is still being streamed. */
export type FenceProps = { code: string; complete: boolean };

/** Fenced blocks that are drawn instead of shown as code, by language. Wrap each in `lazy`. */
export const fences = new Map<string, ComponentType<FenceProps>>([
  ["mermaid", lazy(() => import("@/components/viewers/mermaid/mermaid-fence"))],
]);
