import Link from "next/link";
import { RevokeLinkButton } from "@/components/chat/sharing/revoke-link-button";
import { CopyButton } from "@/components/ui/copy-button";
import { Section } from "@/components/ui/section";
import { formatCount, formatDate } from "@/lib/client/format";
import { useApi } from "@/lib/client/use-api";

export function SharedConversationsSection() {
  const shares = useApi("/api/conversation-shares").data?.shares;
  if (!shares?.length) return null;
  return (
    <Section title="Shared conversations" description="Anyone who has one of these links can read it.">
      <ul aria-label="Shared conversations" className="card divide-y">
        {shares.map(({ conversationId, title, url, messageCount, sharedAt }) => (
          <li key={conversationId} className="flex items-center gap-3 px-4 py-3">
            <div className="min-w-0 flex-1">
              <Link
                href={`/c/${conversationId}`}
                prefetch={false}
                className="block truncate font-medium hover:underline"
              >
                {title ?? "New chat"}
              </Link>
              <p className="text-muted text-xs">
                {formatCount(messageCount, "message")}, as of {formatDate(sharedAt)}
              </p>
            </div>
            <CopyButton text={url} label="Copy link" />
            <RevokeLinkButton conversationId={conversationId} />
          </li>
        ))}
      </ul>
    </Section>
  );
}
