import { ChevronDown, Files, FolderKanban } from "lucide-react";
import Link from "next/link";
import { Badge } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { SidebarButton } from "@/components/ui/sidebar-button";
import { apiUrl } from "@/lib/client/api";
import { titleOf } from "@/lib/client/conversations";
import { useApi } from "@/lib/client/use-api";
import type { Conversation } from "@/lib/contract/conversation";
import type { CatalogPaneState } from "./catalog/catalog-pane";
import { ConversationMenu } from "./conversation-menu";

export function ProjectLink({ projectId }: { projectId: string }) {
  const { data: project } = useApi(apiUrl("/api/projects/{id}", { id: projectId }));
  if (!project) return null;
  return (
    <Link
      href={`/projects/${project.id}`}
      prefetch={false}
      className="flex min-w-0 max-w-48 items-center gap-1.5 rounded-lg px-2 py-1 text-[0.8125rem] text-muted hover:bg-hover"
    >
      <FolderKanban />
      <span className="truncate">{project.name}</span>
    </Link>
  );
}

/** `title` is the heading for screen readers while there is no conversation. */
type Props = { conversation?: Conversation; catalog: CatalogPaneState; title: string };

export function ChatHeader({ conversation, catalog, title }: Props) {
  return (
    <div className="flex h-14 shrink-0 items-center gap-1 px-2">
      <SidebarButton />
      {conversation?.projectId && <ProjectLink projectId={conversation.projectId} />}
      {conversation ? (
        <h1 className="flex min-w-0">
          <ConversationMenu
            conversation={conversation}
            trigger={
              <Button variant="ghost" className="min-w-0 shrink gap-1.5 px-2.5 text-ink">
                <span className="truncate">{titleOf(conversation)}</span>
                <ChevronDown className="size-3.5 text-muted" />
              </Button>
            }
          />
        </h1>
      ) : (
        <h1 className="sr-only">{title || "Conversation"}</h1>
      )}
      {conversation?.kind === "session" && <Badge tone="info">Session</Badge>}
      {conversation?.archived && <Badge>Archived</Badge>}
      {conversation && catalog.available && !catalog.shown && (
        <IconButton label="Show files" className="ml-auto" onClick={catalog.show}>
          <Files />
        </IconButton>
      )}
    </div>
  );
}
