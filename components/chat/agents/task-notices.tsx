"use client";

import { CircleAlert, CircleCheck, MessageCircleQuestion, X } from "lucide-react";
import Link from "next/link";
import { usePathname } from "next/navigation";
import { useEffect } from "react";
import { IconButton } from "@/components/ui/button";
import { api, apiUrl } from "@/lib/client/api";
import { refresh, useApi } from "@/lib/client/use-api";
import type { TaskNotice } from "@/lib/contract/agent";

const POLL_MS = { busy: 5000, idle: 120_000 };

const wordings = {
  completed: { Icon: CircleCheck, colour: "text-success", news: "has finished" },
  "input-required": { Icon: MessageCircleQuestion, colour: "text-accent", news: "has a question" },
  failed: { Icon: CircleAlert, colour: "text-danger", news: "could not finish" },
};

const refreshInterval = (latest?: { isBusy: boolean }) => (latest?.isBusy ? POLL_MS.busy : POLL_MS.idle);

const markSeen = (conversationId: string) =>
  api("DELETE /api/task-notices/{conversationId}", { params: { conversationId } }).then(
    () => refresh("/api/task-notices"),
    () => {},
  );

/** What ends in the open chat is seen there. */
function useSeenInOpenChat(openId: string | undefined, notice: TaskNotice | undefined) {
  const noticeId = notice?.id;
  useEffect(() => {
    if (!openId || !noticeId) return;
    // The task may have ended with a message that this page has not heard of.
    void refresh(apiUrl("/api/conversations/{id}/messages", { id: openId }));
    void markSeen(openId);
  }, [openId, noticeId]);
  useEffect(() => {
    // The chat that is left may have work under way.
    if (openId) return () => void refresh("/api/task-notices");
  }, [openId]);
}

/** Tells a person who has left a chat that an agent's task there has ended. */
export function TaskNotices() {
  const { data } = useApi("/api/task-notices", { refreshInterval });
  const openId = /^\/c\/([0-9a-f-]{36})/.exec(usePathname())?.[1];
  const notices = data?.notices ?? [];
  useSeenInOpenChat(
    openId,
    notices.find(({ conversationId }) => conversationId === openId),
  );

  const [notice, ...more] = notices.filter(({ conversationId }) => conversationId !== openId);
  if (!notice) return null;
  const { conversationId, conversationTitle, agentName, outcome } = notice;
  const { Icon, colour, news } = wordings[outcome];
  return (
    <div role="status" className="flex items-center gap-3 border-b bg-surface py-1.5 pr-2 pl-4 text-[0.8125rem]">
      <Icon className={`shrink-0 ${colour}`} />
      <p className="wrap-anywhere line-clamp-2 min-w-0 flex-1">
        @{agentName} {news} in{" "}
        <Link href={`/c/${conversationId}`} prefetch={false} className="link">
          {conversationTitle ?? "your chat"}
        </Link>
        {more.length > 0 && <span className="text-muted"> · {more.length} more</span>}
      </p>
      <IconButton size="sm" label={`Dismiss the notice from @${agentName}`} onClick={() => markSeen(conversationId)}>
        <X />
      </IconButton>
    </div>
  );
}
