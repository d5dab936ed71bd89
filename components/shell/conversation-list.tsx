"use client";

import { useState } from "react";
import { Button } from "@/components/ui/button";
import { SearchInput } from "@/components/ui/input";
import { ErrorState, Skeleton } from "@/components/ui/states";
import { apiUrl } from "@/lib/client/api";
import { usePagedApi } from "@/lib/client/use-api";
import { useDebounced } from "@/lib/client/use-debounced";
import { useIsHydrated } from "@/lib/client/use-is-hydrated";
import type { Conversation } from "@/lib/contract/conversation";
import { ConversationRow } from "./conversation-row";

const DAY_MS = 24 * 3_600_000;

function periodOf({ updatedAt }: Conversation): string {
  const date = new Date(updatedAt);
  const daysAgo = Math.ceil((new Date().setHours(0, 0, 0, 0) - date.getTime()) / DAY_MS);
  if (daysAgo <= 0) return "Today";
  if (daysAgo === 1) return "Yesterday";
  if (daysAgo <= 7) return "Previous 7 days";
  return date.toLocaleDateString("en", { month: "long", year: "numeric" });
}

export function ConversationList() {
  const [search, setSearch] = useState("");
  const q = useDebounced(search.trim());
  const list = usePagedApi(apiUrl("/api/conversations", { q }));
  const conversations = list.pages?.flatMap((page) => page.conversations);
  // Where a day begins depends on the time zone, which the server does not know.
  const groupOf = useIsHydrated() ? periodOf : () => "Recent";

  return (
    <>
      <SearchInput
        label="Search conversations"
        className="mx-2 mt-2 shrink-0"
        value={search}
        onChange={(event) => setSearch(event.target.value)}
      />
      <div className="relative mt-1 min-h-0 flex-1 overflow-y-auto px-2 pb-2">
        {!conversations && list.error && <ErrorState error={list.error} onRetry={list.reload} />}
        {!conversations &&
          !list.error &&
          ["w-40", "w-48", "w-32"].map((width) => <Skeleton key={width} className={`mt-5 ml-2.5 ${width}`} />)}
        {conversations?.length === 0 && (
          <p className="px-2.5 py-4 text-[0.8125rem] text-muted">
            {q ? "No conversation matches." : "Your conversations will be listed here."}
          </p>
        )}
        {[...Map.groupBy(conversations ?? [], groupOf)].map(([period, group]) => (
          <div key={period}>
            <p className="eyebrow px-2.5 pt-4 pb-1.5">{period}</p>
            <ul aria-label={period} className="grid grid-cols-1 gap-px">
              {group.map((conversation) => (
                <ConversationRow key={conversation.id} conversation={conversation} />
              ))}
            </ul>
          </div>
        ))}
        {list.hasMore && (
          <Button variant="ghost" size="sm" className="mt-2 w-full" busy={list.loadingMore} onClick={list.loadMore}>
            Show more
          </Button>
        )}
      </div>
    </>
  );
}
