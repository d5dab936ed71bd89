import { useSearchParams } from "next/navigation";
import { useEffect, useMemo, useRef, useState } from "react";
import { toast } from "sonner";
import { api, errorMessage, withQuery } from "@/lib/client/api";
import { useAccount } from "@/lib/client/use-api";
import type { ChatActions } from "./chat-context";
import { Draft } from "./composer/draft";
import { useThread } from "./thread/use-thread";
import { useChatModel } from "./use-chat-model";

/** `/?attach={id}&text=…` starts a chat about a file, and `?command={tool}` opens a tool's form. */
function useRequestInAddress(draft: Draft, openCommand: ChatActions["openCommand"]) {
  const query = useSearchParams();
  useEffect(() => {
    const text = query.get("text");
    const ids = query.getAll("attach");
    const name = query.get("command");
    if (!text && !name && ids.length === 0) return;
    history.replaceState(null, "", withQuery(location.pathname, { projectId: query.get("projectId") }));
    if (name) openCommand({ name });
    if (text) draft.setText(text);
    for (const id of ids) {
      api("GET /api/artifacts/{id}/metadata", { params: { id } }).then(
        (artifact) => draft.ask(artifact, ""),
        (error) => toast.error(errorMessage(error)),
      );
    }
  }, [query, draft, openCommand]);
}

type Options = Pick<ChatActions, "conversationId" | "canWrite" | "openCommand"> & { onCreated(id: string): void };

/** Joins the thread, the draft and the chosen model. A new chat becomes a conversation with its first message. */
export function useChatActions({ conversationId, canWrite, openCommand, onCreated }: Options) {
  const projectId = useSearchParams().get("projectId") ?? undefined;
  const userId = useAccount()?.id;
  const [draft] = useState(() => Draft.of(userId, conversationId));
  const { model, effort } = useChatModel();
  const choices = () => ({
    modelId: model?.id,
    reasoningEffort: effort,
    timeZone: Intl.DateTimeFormat().resolvedOptions().timeZone,
  });
  useRequestInAddress(draft, openCommand);

  const thread = useThread(conversationId, async (left) => {
    const { id } = await api("POST /api/conversations", { json: { projectId } });
    if (!left.aborted) {
      draft.moveTo(id);
      onCreated(id);
    }
    return id;
  });

  // The actions keep their identity while a reply streams, so that older messages are not drawn again.
  const latest = useRef({ thread, choices });
  latest.current = { thread, choices };
  const { replying } = thread;
  const chat = useMemo<ChatActions>(
    () => ({
      conversationId,
      canWrite,
      replying,
      draft,
      openCommand,
      send: (message) => latest.current.thread.send(message, latest.current.choices()),
      retry: () => latest.current.thread.retry(latest.current.choices()),
      switchBranch: (messageId) => latest.current.thread.switchBranch(messageId),
      stop: () => latest.current.thread.stop(),
    }),
    [conversationId, canWrite, replying, draft, openCommand],
  );
  return { chat, thread, projectId };
}
