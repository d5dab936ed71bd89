import { MessagesSquare } from "lucide-react";
import Link from "next/link";
import { LoadedPages } from "@/components/ui/loaded";
import { EmptyState } from "@/components/ui/states";
import { apiUrl } from "@/lib/client/api";
import { titleOf } from "@/lib/client/conversations";
import { formatRelative } from "@/lib/client/format";
import { useNow } from "@/lib/client/preloaded";
import { usePagedApi } from "@/lib/client/use-api";

export function ProjectConversations({ projectId }: { projectId: string }) {
  const now = useNow();
  const list = usePagedApi(apiUrl("/api/conversations", { projectId }));
  const empty = (
    <EmptyState icon={MessagesSquare} title="No conversations yet">
      Start a chat in this project, or move one here from its menu in the sidebar.
    </EmptyState>
  );
  return (
    <LoadedPages from={list} items={list.pages?.flatMap((page) => page.conversations)} empty={empty}>
      {(conversations) => (
        <ul aria-label="The project's conversations" className="card divide-y overflow-hidden">
          {conversations.map((conversation) => (
            <li key={conversation.id}>
              <Link
                href={`/c/${conversation.id}`}
                prefetch={false}
                className="flex items-center justify-between gap-4 px-4 py-3 -outline-offset-2 hover:bg-sunken"
              >
                <span className="truncate font-medium">{titleOf(conversation)}</span>
                <span className="shrink-0 text-muted text-xs">{formatRelative(conversation.updatedAt, now)}</span>
              </Link>
            </li>
          ))}
        </ul>
      )}
    </LoadedPages>
  );
}
