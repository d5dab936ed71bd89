import type { Metadata } from "next";
import { SharedFile } from "@/components/artifacts/sharing/shared-file";

/** The address is a credential, so it goes to no search engine and no linked site. */
export const metadata: Metadata = { robots: { index: false, follow: false }, referrer: "no-referrer" };

export default function Page() {
  return <SharedFile />;
}
