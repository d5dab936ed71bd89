import type { ReactNode } from "react";
import { AppShell } from "@/components/shell/app-shell";
import { apiUrl } from "@/lib/client/api";
import { PINNED_PAGE_SIZE } from "@/lib/client/page-sizes";
import { Preload } from "@/lib/next/load";

/** The person's role, here and in each project, comes with the page, so that no control shows and then goes. */
export default function AppLayout({ children }: { children: ReactNode }) {
  const pinned = apiUrl("/api/conversations", { pinned: true, limit: PINNED_PAGE_SIZE });
  return (
    <Preload urls={["/api/me", "/api/projects", "/api/conversations", pinned]}>
      <AppShell>{children}</AppShell>
    </Preload>
  );
}
