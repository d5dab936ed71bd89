import { type ReactNode, Suspense } from "react";
import { useIsHydrated } from "@/lib/client/use-is-hydrated";

/** `Suspense` for what is too heavy to draw on the server, whose HTML gets the fallback. */
export function BrowserOnly({ fallback, children }: { fallback: ReactNode; children: ReactNode }) {
  return useIsHydrated() ? <Suspense fallback={fallback}>{children}</Suspense> : fallback;
}
