"use client";

import { useSearchParams } from "next/navigation";
import { lazy, Suspense, useMemo, useState } from "react";
import { Notice } from "@/components/ui/states";
import { FILE_PARAMETER } from "@/components/viewers/parts/use-kept-view";
import { titleOf } from "@/lib/client/conversations";
import { useCloseOnBack } from "@/lib/client/use-close-on-back";
import { useMediaQuery } from "@/lib/client/use-media-query";
import { usePageTitle } from "@/lib/client/use-page-title";
import { type ViewerHost, ViewerHostContext } from "@/lib/client/viewer-host";
import { CatalogPane, useCatalogPane } from "./catalog/catalog-pane";
import { ChatContext, type Command } from "./chat-context";
import { ChatHeader } from "./chat-header";
import { Composer } from "./composer/composer";
import { DropZone } from "./composer/drop-zone";
import { ConversationNotFound } from "./conversation-not-found";
import { Thread } from "./thread/thread";
import { useChatActions } from "./use-chat-actions";
import { useConversation } from "./use-conversation";
import { Greeting, Starters } from "./welcome";

const SidePanel = lazy(() => import("@/components/artifacts/side-panel"));
const CommandDialog = lazy(() => import("./command/command-dialog"));

type Props = { conversationId?: string; onCreated(id: string): void };

export function Chat({ conversationId, onCreated }: Props) {
  const { data: conversation, error } = useConversation(conversationId);
  const [command, openCommand] = useState<Command>();
  const linkedId = useSearchParams()
    .get(FILE_PARAMETER)
    ?.match(/^[\da-f-]{36}$/)?.[0];
  const [viewedId, setViewedId] = useState(linkedId);
  const [targetId, setTargetId] = useState<string>();
  const canWrite = conversation?.canWrite ?? true;
  const { chat, thread, projectId } = useChatActions({ conversationId, canWrite, onCreated, openCommand });
  const catalog = useCatalogPane(viewedId !== undefined, () => setViewedId(undefined));
  const panelCoversChat = !useMediaQuery("(min-width: 64rem)");
  useCloseOnBack(viewedId !== undefined, () => setViewedId(undefined));
  usePageTitle(conversation && titleOf(conversation));

  const { draft } = chat;
  const { closeDrawer } = catalog;
  const host = useMemo<ViewerHost>(() => {
    if (!canWrite) return { open: setViewedId };
    return {
      conversationId,
      open: setViewedId,
      ask(artifact, text) {
        if (panelCoversChat) setViewedId(undefined);
        closeDrawer();
        draft.ask(artifact, text);
      },
    };
  }, [conversationId, canWrite, draft, panelCoversChat, closeDrawer]);

  if (error?.status === 404 || error?.status === 400) return <ConversationNotFound />;

  const isEmpty = thread.messages?.length === 0 && conversation?.kind !== "session" && canWrite;
  return (
    <ChatContext value={chat}>
      <ViewerHostContext value={host}>
        <div className="relative flex h-full">
          <div className="flex min-w-0 flex-1 flex-col">
            <ChatHeader conversation={conversation} catalog={catalog} title={conversationId ? "" : "New chat"} />
            {isEmpty ? (
              <Greeting projectId={conversation?.projectId ?? projectId} />
            ) : (
              <Thread thread={thread} targetId={targetId} onTargetReached={setTargetId} />
            )}
            <div className="mx-auto w-full max-w-3xl px-3 pb-3 sm:px-6 sm:pb-5">
              {canWrite ? (
                <Composer
                  place={{ conversationId, projectId }}
                  usage={thread.messages?.findLast(({ usage }) => usage)?.usage}
                />
              ) : (
                <Notice>You can read this conversation and its files. To write here, ask for the editor role.</Notice>
              )}
            </div>
            {isEmpty && <Starters />}
          </div>
          {conversationId && <CatalogPane pane={catalog} conversationId={conversationId} onJump={setTargetId} />}
          <Suspense>{viewedId && <SidePanel artifactId={viewedId} onClose={() => setViewedId(undefined)} />}</Suspense>
        </div>
        <DropZone place={{ conversationId, projectId }} />
        <Suspense>{command && <CommandDialog command={command} onClose={() => openCommand(undefined)} />}</Suspense>
      </ViewerHostContext>
    </ChatContext>
  );
}
