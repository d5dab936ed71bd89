"use client";

import { Tooltip } from "radix-ui";
import { type ReactNode, useLayoutEffect } from "react";
import { Toaster } from "sonner";
import { useTheme } from "@/lib/client/use-theme";
import { Extensions } from "./extensions";
import { followTheme, THEME_KEY } from "./theme-script";

export function Providers({ children }: { children: ReactNode }) {
  const theme = useTheme();
  // Next draws a 404 or a failed page wholly in the browser, and then the script in its head does not run.
  useLayoutEffect(() => {
    if (!document.documentElement.dataset.theme) followTheme(THEME_KEY);
  }, []);
  return (
    <Tooltip.Provider delayDuration={400}>
      <Extensions>{children}</Extensions>
      <Toaster
        theme={theme}
        position="top-center"
        toastOptions={{
          className: "pointer-events-auto font-sans",
          style: { background: "var(--surface)", color: "var(--ink)", borderColor: "var(--line)", borderRadius: 12 },
        }}
      />
    </Tooltip.Provider>
  );
}
