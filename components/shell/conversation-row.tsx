"use client";

import { Ellipsis } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { ConversationMenu } from "@/components/chat/conversation-menu";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { LinkSpinner } from "@/components/ui/link-spinner";
import { titleOf } from "@/lib/client/conversations";
import type { Conversation } from "@/lib/contract/conversation";

export function ConversationRow({ conversation }: { conversation: Conversation }) {
  const href = `/c/${conversation.id}`;
  const current = usePathname() === href;
  const title = titleOf(conversation);
  return (
    <li className={cn("group flex items-center rounded-lg hover:bg-hover", current && "bg-hover font-medium")}>
      <Link
        href={href}
        prefetch={false}
        title={title}
        aria-current={current ? "page" : undefined}
        className="flex h-8.5 min-w-0 flex-1 items-center gap-2 rounded-lg pl-2.5 text-[0.8125rem] -outline-offset-2"
      >
        <span className="truncate">{title}</span>
        {conversation.kind === "session" && <Badge tone="info">Session</Badge>}
        <LinkSpinner />
      </Link>
      <ConversationMenu
        conversation={conversation}
        trigger={
          <Button
            variant="ghost"
            aria-label={`Options for ${title}`}
            className="size-7 px-0 pointer-fine:opacity-0 focus-visible:opacity-100 group-hover:opacity-100 aria-expanded:opacity-100"
          >
            <Ellipsis />
          </Button>
        }
      />
    </li>
  );
}
