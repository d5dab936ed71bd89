"use client";

import { MessageSquareOff } from "lucide-react";
import { SidebarButton } from "@/components/ui/sidebar-button";
import { EmptyState } from "@/components/ui/states";

export function ConversationNotFound() {
  return (
    <div className="flex h-full flex-col">
      <div className="flex h-14 shrink-0 items-center px-2">
        <SidebarButton />
        <h1 className="sr-only">Not found</h1>
      </div>
      <EmptyState icon={MessageSquareOff} title="Conversation not found">
        It was deleted, or it is not shared with you.
      </EmptyState>
    </div>
  );
}
