import { lazy, type ReactNode } from "react";
import { type DetailExtension, DetailSectionsContext } from "@/components/artifacts/detail-sections";
import { ExportMenuItem } from "@/components/chat/export/export-menu-item";
import { type ChatExtensions, ChatExtensionsContext } from "@/components/chat/extensions";
import { FencesContext } from "@/components/markdown/fences";

// These lists are in every page's first bundle: wrap all but the smallest components in `lazy`.

const chat: ChatExtensions = {
  toolCards: [
    {
      accepts: ({ name, status }) => name === "search_artifacts" && status === "done",
      Card: lazy(() => import("@/components/chat/tool-cards/search-card")),
    },
    {
      accepts: (call) => call.name === "query_data" && Array.isArray(call.output?.rows),
      Card: lazy(() => import("@/components/chat/thread/query-card")),
    },
    {
      accepts: (call) => call.name === "run_python" && Boolean(call.input?.code),
      Card: lazy(() => import("@/components/chat/tool-cards/python-card")),
    },
    {
      accepts: (call) => call.name === "edit_artifact" && call.status === "done",
      Card: lazy(() => import("@/components/chat/tool-cards/edit-card")),
    },
    {
      accepts: ({ name, isCommand }) => isCommand && name === "list_artifacts",
      Card: lazy(() => import("@/components/chat/tool-cards/files-card")),
    },
    {
      accepts: ({ name, isCommand }) => isCommand && /^inspect_artifact$|__list_/.test(name),
      Card: lazy(() => import("@/components/chat/tool-cards/result-card")),
    },
    {
      accepts: (call) => Boolean(call.output?.action),
      Card: lazy(() => import("@/components/delivery/actions/tool-action-card")),
    },
    {
      accepts: (call) => call.output?.state === "input-required",
      Card: lazy(() => import("@/components/chat/agents/question-card")),
    },
  ],
  messageActions: [lazy(() => import("@/components/chat/export/save-message-menu"))],
  conversationMenuItems: [ExportMenuItem, lazy(() => import("@/components/projects/move-to-project-item"))],
};

const detailSections: DetailExtension[] = [
  lazy(() => import("@/components/projects/project-section")),
  lazy(() => import("@/components/artifacts/history/versions-section")),
  lazy(() => import("@/components/artifacts/history/lineage-section")),
  lazy(() => import("@/components/delivery/ledger/sent-to")),
];

const fences = new Map([["mermaid", lazy(() => import("@/components/viewers/mermaid/mermaid-fence"))]]);

/** Hands each subject the parts that other subjects add to it, so that none has to import another. */
export function Extensions({ children }: { children: ReactNode }) {
  return (
    <ChatExtensionsContext value={chat}>
      <DetailSectionsContext value={detailSections}>
        <FencesContext value={fences}>{children}</FencesContext>
      </DetailSectionsContext>
    </ChatExtensionsContext>
  );
}
