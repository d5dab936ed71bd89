import type { Metadata } from "next";
import type { ReactNode } from "react";

/** The address is a credential, so it goes to no search engine and no linked site. */
export const metadata: Metadata = { robots: { index: false, follow: false }, referrer: "no-referrer" };

export default function ShareLayout({ children }: { children: ReactNode }) {
  return children;
}
