import type { ReactNode } from "react";
import { AppShell } from "@/components/shell/app-shell";
import { Preload } from "@/lib/next/load";

/** The person's role, here and in each project, comes with the page, so that no control shows and then goes. */
export default function AppLayout({ children }: { children: ReactNode }) {
  return (
    <Preload urls={["/api/me", "/api/projects", "/api/conversations"]}>
      <AppShell>{children}</AppShell>
    </Preload>
  );
}
