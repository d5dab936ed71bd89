import type { ReactNode } from "react";
import { Logo } from "@/components/ui/logo";

export default function AuthLayout({ children }: { children: ReactNode }) {
  return (
    <main className="grid min-h-dvh place-items-center bg-sunken p-4">
      <div className="w-full max-w-sm">
        <div className="rounded-t-[12rem] rounded-b-lg border bg-canvas px-8 pt-20 pb-8 shadow-raised">
          <div className="mb-8 flex justify-center">
            <Logo />
          </div>
          {children}
        </div>
        <div className="-mx-3 mt-1 h-1.5 rounded-full bg-line-strong" />
      </div>
    </main>
  );
}
