import type { ReactNode } from "react";
import { ChatRoute } from "@/components/chat/chat-route";

/** The chat is drawn by the layout, so that a new chat keeps its state when it gets an address. */
export default function ChatLayout({ children }: { children: ReactNode }) {
  return (
    <>
      <ChatRoute />
      {children}
    </>
  );
}
