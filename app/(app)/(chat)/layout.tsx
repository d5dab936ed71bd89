import type { ReactNode } from "react";
import { Preload } from "@/lib/next/load";

export default function ChatLayout({ children }: { children: ReactNode }) {
  return <Preload urls={["/api/models"]}>{children}</Preload>;
}
