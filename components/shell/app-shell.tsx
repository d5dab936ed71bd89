"use client";

import { usePathname, useSelectedLayoutSegment } from "next/navigation";
import { type ReactNode, useState } from "react";
import { TaskNotices } from "@/components/chat/agents/task-notices";
import { ExpiryNotice } from "@/components/library/expiry-notice";
import { FullScreenDialog } from "@/components/ui/full-screen-dialog";
import { SidebarButton, SidebarContext } from "@/components/ui/sidebar-button";
import { useMediaQuery } from "@/lib/client/use-media-query";
import { usePreference } from "@/lib/client/use-preference";
import { Palette } from "./palette/palette";
import { usePalette } from "./palette/use-palette";
import { Sidebar } from "./sidebar";
import { useSessionEnd } from "./use-session-end";

function ScrollingPage({ children }: { children: ReactNode }) {
  return (
    <div className="relative h-full overflow-y-auto">
      <div className="flex h-14 items-center px-2">
        <SidebarButton />
      </div>
      <div className="mx-auto max-w-6xl px-4 pb-16 sm:px-8">{children}</div>
    </div>
  );
}

/** The sidebar and, beside it, the page. The chat and the viewer fill that space; other pages get margins and scroll. */
export function AppShell({ children }: { children: ReactNode }) {
  useSessionEnd();
  const palette = usePalette();
  const pathname = usePathname();
  const segment = useSelectedLayoutSegment();
  const isWide = useMediaQuery("(min-width: 48rem)");
  const [preference, setPreference] = usePreference("vitrine.sidebar");
  const [drawerPath, setDrawerPath] = useState<string>();
  const closeDrawer = () => setDrawerPath(undefined);
  if (drawerPath && drawerPath !== pathname) closeDrawer();

  const collapsed = preference === "collapsed";
  const show = () => (isWide ? setPreference("shown") : setDrawerPath(pathname));
  const fillsSpace = segment === "(chat)" || segment === "artifacts";
  return (
    <SidebarContext value={{ collapsed, show }}>
      <div className="flex h-dvh overflow-clip">
        <a href="#main" className="floating fixed top-2 left-2 not-focus:sr-only px-3 py-2">
          Skip to the content
        </a>
        {isWide && !collapsed && (
          <div className="w-64 shrink-0 border-r max-md:hidden">
            <Sidebar onHide={() => setPreference("collapsed")} onPalette={palette.open} />
          </div>
        )}
        {!isWide && drawerPath && (
          <FullScreenDialog title="Conversations" onClose={closeDrawer} className="w-72 shadow-float">
            <Sidebar
              onHide={closeDrawer}
              onNavigate={closeDrawer}
              onPalette={() => {
                closeDrawer();
                palette.open();
              }}
            />
          </FullScreenDialog>
        )}
        <main id="main" className="flex min-w-0 flex-1 flex-col">
          <ExpiryNotice />
          <TaskNotices />
          <div className="min-h-0 flex-1">{fillsSpace ? children : <ScrollingPage>{children}</ScrollingPage>}</div>
        </main>
      </div>
      <Palette {...palette} />
    </SidebarContext>
  );
}
