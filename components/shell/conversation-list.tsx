"use client";

import { Archive } from "lucide-react";
import { useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { SearchInput } from "@/components/ui/input";
import { ErrorState, Skeleton } from "@/components/ui/states";
import { apiUrl } from "@/lib/client/api";
import { PINNED_PAGE_SIZE } from "@/lib/client/page-sizes";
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
  const [inArchive, setInArchive] = useState(false);
  const list = usePagedApi(apiUrl("/api/conversations", { q, archived: inArchive || undefined }));
  // A pinned conversation can be older than all that the list has loaded.
  const pinnedList = usePagedApi(apiUrl("/api/conversations", { pinned: true, limit: PINNED_PAGE_SIZE }));
  const pinned = (!q && !inArchive && pinnedList.pages?.[0]?.conversations) || [];
  const listed = list.pages?.flatMap((page) => page.conversations);
  const conversations = listed && [...pinned, ...listed.filter(({ id }) => !pinned.some((one) => one.id === id))];
  // Where a day begins depends on the time zone, which the server does not know.
  const isHydrated = useIsHydrated();

  function groupOf(conversation: Conversation) {
    if (pinned.includes(conversation)) return "Pinned";
    if (conversation.archived) return "Archived";
    return isHydrated ? periodOf(conversation) : "Recent";
  }
  const nothingYet = inArchive ? "No conversation is archived." : "Your conversations will be listed here.";

  return (
    <>
      <div className="mx-2 mt-2 flex shrink-0 gap-1">
        <SearchInput
          label="Search conversations"
          placeholder="Search chats"
          className="min-w-0 flex-1"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
        <IconButton label="Show the archive" aria-pressed={inArchive} onClick={() => setInArchive(!inArchive)}>
          <Archive />
        </IconButton>
      </div>
      <div className="relative mt-1 min-h-0 flex-1 overflow-y-auto px-2 pb-2">
        {!conversations && list.error && <ErrorState error={list.error} onRetry={list.reload} />}
        {!conversations &&
          !list.error &&
          ["w-40", "w-48", "w-32"].map((width) => <Skeleton key={width} className={`mt-5 ml-2.5 ${width}`} />)}
        {conversations?.length === 0 && (
          <p className="px-2.5 py-4 text-[0.8125rem] text-muted">{q ? "No conversation matches." : nothingYet}</p>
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
