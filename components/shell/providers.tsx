"use client";

import { Tooltip } from "radix-ui";
import type { ReactNode } from "react";
import { Toaster } from "sonner";
import { useTheme } from "@/lib/client/use-theme";
import { Extensions } from "./extensions";

export function Providers({ children }: { children: ReactNode }) {
  const theme = useTheme();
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
