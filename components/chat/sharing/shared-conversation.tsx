"use client";

import { useParams } from "next/navigation";
import { lazy, Suspense, useMemo, useState } from "react";
import { MessageAttachments } from "@/components/artifacts/message-attachments";
import { DeadLink } from "@/components/artifacts/sharing/shared-file";
import { MarkdownRenderer } from "@/components/markdown/markdown-renderer";
import { LogoMark } from "@/components/ui/logo";
import { ErrorState, LoadingState } from "@/components/ui/states";
import { describeRows, ResultTable } from "@/components/viewers/table/result-table";
import { apiUrl } from "@/lib/client/api";
import { formatDate } from "@/lib/client/format";
import { useApi } from "@/lib/client/use-api";
import { useCloseOnBack } from "@/lib/client/use-close-on-back";
import { useIsHydrated } from "@/lib/client/use-is-hydrated";
import { ViewerHostContext } from "@/lib/client/viewer-host";
import type { SharedConversation as Shared, SharedPart } from "@/lib/contract/conversation-share";
import { titleFromName } from "../thread/tool-calls";
import { ToolNotes } from "../thread/tool-notes";
import { ToolIcon } from "../tool-icon";

const ArtifactOverlay = lazy(() => import("@/components/artifacts/artifact-overlay"));

function Part({ part, isUser }: { part: SharedPart; isUser: boolean }) {
  if (part.type === "tool") {
    return (
      <>
        <p className="flex items-center gap-2 font-medium text-[0.8125rem] text-muted">
          <ToolIcon name={part.name} />
          <span className="truncate">{titleFromName(part.name)}</span>
        </p>
        {part.table && (
          <div className="card overflow-hidden">
            <ResultTable result={part.table} className="max-h-80" />
            <p className="border-t px-3.5 py-2 text-muted text-xs">{describeRows(part.table)}</p>
          </div>
        )}
        <ToolNotes notes={part.table?.notes} />
      </>
    );
  }
  if (!isUser) return <MarkdownRenderer>{part.text}</MarkdownRenderer>;
  return (
    <p
      dir="auto"
      className="wrap-anywhere max-w-[85%] self-end whitespace-pre-wrap rounded-2xl bg-hover px-4 py-2.5 text-[0.9375rem] leading-6"
    >
      {part.text}
    </p>
  );
}

function SharedMessage({ message: { role, parts, artifacts } }: { message: Shared["messages"][number] }) {
  const isUser = role === "user";
  return (
    <article aria-label={isUser ? "Message" : "Reply"} className="flex flex-col gap-2.5">
      {isUser && <MessageAttachments artifacts={artifacts} align="end" />}
      {parts.map((part, position) => (
        <Part key={position} part={part} isUser={isUser} />
      ))}
      {!isUser && <MessageAttachments artifacts={artifacts} />}
    </article>
  );
}

/** The page behind a conversation's public link. */
export function SharedConversation() {
  const { token } = useParams<{ token: string }>();
  const { data: shared, error, mutate } = useApi(apiUrl("/api/shared/conversation", { token }));
  const [viewedId, setViewedId] = useState<string>();
  const host = useMemo(() => ({ isPublic: true, open: setViewedId }), []);
  const isHydrated = useIsHydrated();
  const viewed = shared?.messages.flatMap(({ artifacts }) => artifacts).find(({ id }) => id === viewedId);
  const close = () => setViewedId(undefined);
  useCloseOnBack(viewed !== undefined, close);

  if (error?.status === 401 || error?.status === 404) return <DeadLink />;
  if (!shared)
    return <main className="h-dvh">{error ? <ErrorState error={error} onRetry={mutate} /> : <LoadingState />}</main>;
  return (
    <ViewerHostContext value={host}>
      <header className="sticky top-0 z-20 flex h-14 items-center gap-3 border-b bg-canvas px-4">
        <LogoMark />
        <div className="min-w-0">
          <h1 className="truncate font-medium">{shared.title ?? "Conversation"}</h1>
          <p className="text-muted text-xs">Read-only{isHydrated && ` · shared on ${formatDate(shared.sharedAt)}`}</p>
        </div>
      </header>
      <main className="mx-auto flex max-w-3xl flex-col gap-7 px-4 pt-6 pb-16 sm:px-7">
        {shared.messages.length === 0 && <p className="py-16 text-center text-muted">There are no messages here.</p>}
        {shared.messages.map((message, position) => (
          <SharedMessage key={position} message={message} />
        ))}
      </main>
      <Suspense>{viewed && <ArtifactOverlay artifact={viewed} onClose={close} />}</Suspense>
    </ViewerHostContext>
  );
}
