import { useEffect, useEffectEvent, useMemo, useRef, useState } from "react";
import { api, apiUrl, send } from "@/lib/client/api";
import { refreshArtifacts } from "@/lib/client/artifacts";
import { refreshConversations } from "@/lib/client/conversations";
import { refresh, usePagedApi } from "@/lib/client/use-api";
import type { ArtifactMetadata } from "@/lib/contract/artifact";
import type { Message, ReplyChoices, SendMessage } from "@/lib/contract/conversation";
import { followReply } from "./follow-reply";
import { createOnceSender } from "./send-once";
import { advanceTurn, beginTurn, localMessage, type Turn, withTurn } from "./turn";

export type Outgoing = Pick<SendMessage, "replaces" | "tool" | "uploadedIds"> & {
  text: string;
  artifacts?: ArtifactMetadata[];
};

const messagesUrl = (id: string) => apiUrl("/api/conversations/{id}/messages", { id });

/** Gives a signal that aborts when the component is unmounted. */
function useLifetime() {
  const lifetime = useRef(new AbortController());
  useEffect(() => {
    lifetime.current = new AbortController();
    return () => lifetime.current.abort();
  }, []);
  return () => lifetime.current.signal;
}

/** A conversation's messages: the stored pages, and over them the turn that is under way. */
export function useThread(conversationId: string | undefined, create: (left: AbortSignal) => Promise<string>) {
  const list = usePagedApi(conversationId ? messagesUrl(conversationId) : null);
  const stored = useMemo(() => list.pages?.toReversed().flatMap((page) => page.messages) ?? [], [list.pages]);
  const [turn, setTurn] = useState<Turn>();
  const [connected, setConnected] = useState(true);
  const [sendOnce] = useState(() => createOnceSender());
  const lifetime = useLifetime();
  const begun = useRef<Promise<string>>(undefined);
  const newest = useRef<Message>(undefined);
  newest.current = stored.at(-1);
  const messages = withTurn(stored, turn);

  async function follow(id: string, first: Turn, response?: Response) {
    let current = first;
    await followReply({
      conversationId: id,
      response,
      signal: lifetime(),
      onConnection: setConnected,
      onChunk(chunk) {
        current = advanceTurn(current, chunk);
        setTurn(current);
        if (chunk.type === "start" || chunk.type === "data-title") void refreshConversations();
        if (chunk.type === "start" || chunk.type === "data-artifact") void refresh("/api/artifacts?");
      },
    });
    await Promise.all([refreshArtifacts(), refreshConversations(), refresh("/api/task-notices")]);
    // SWR drops an answer that another refresh overtakes. Without this, the finished reply would be drawn as unfinished.
    if (newest.current?.status !== current.reply.status) await refresh(messagesUrl(id));
    setTurn((shown) => (shown === current ? undefined : shown));
  }

  async function begin(before: Message[], action: "messages" | "retry", json: SendMessage) {
    const next = beginTurn(stored, before);
    setTurn(next);
    const post = async () => {
      const id = conversationId ?? (await create(lifetime()));
      const response = await sendOnce([id, action, json], (headers) =>
        action === "retry"
          ? send("POST /api/conversations/{id}/retry", { params: { id }, headers, json: json as ReplyChoices })
          : send("POST /api/conversations/{id}/messages", { params: { id }, headers, json }),
      );
      void follow(id, next, response);
      return id;
    };
    begun.current = post();
    await begun.current.catch((error) => {
      setTurn(undefined);
      void list.reload();
      throw error;
    });
  }

  // A reply that was begun before a reload, in another tab or by another member.
  const last = stored.at(-1);
  const unfollowedId = !turn && !list.error && last?.status === "streaming" ? last.id : undefined;
  const resume = useEffectEvent(() => {
    if (!conversationId || !last) return;
    const next = beginTurn(stored, stored.slice(0, -1), last);
    setTurn(next);
    void follow(conversationId, next);
  });
  useEffect(() => {
    if (!unfollowedId) return;
    const timer = setTimeout(resume, 50);
    return () => clearTimeout(timer);
  }, [unfollowedId]);

  return {
    ...list,
    /** Undefined while they load. */
    messages: list.pages || turn || !conversationId ? messages : undefined,
    replying: messages.at(-1)?.status === "streaming",
    connected,
    send({ artifacts = [], ...message }: Outgoing, choices: ReplyChoices) {
      const replaced = messages.findIndex(({ id }) => id === message.replaces);
      const before = replaced < 0 ? messages : messages.slice(0, replaced);
      const json = { ...message, artifactIds: artifacts.map(({ id }) => id), ...choices };
      return begin([...before, localMessage("user", message.text, artifacts)], "messages", json);
    },
    retry(choices: ReplyChoices) {
      return begin(messages.slice(0, messages.findLastIndex(({ role }) => role === "user") + 1), "retry", choices);
    },
    async switchBranch(messageId: string) {
      if (!conversationId) return;
      await api("PUT /api/conversations/{id}/branch", { params: { id: conversationId }, json: { messageId } });
      await Promise.all([refreshArtifacts(), refreshConversations()]);
    },
    async stop() {
      // A stop that overtook its message would find nothing to stop.
      const id = (await begun.current?.catch(() => undefined)) ?? conversationId;
      if (id) await api("POST /api/conversations/{id}/stop", { params: { id } });
    },
  };
}

export type ThreadState = ReturnType<typeof useThread>;
