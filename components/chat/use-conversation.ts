import { useEffect, useRef } from "react";
import { refreshArtifacts } from "@/lib/client/artifacts";
import { useApi } from "@/lib/client/use-api";
import type { Conversation } from "@/lib/contract/conversation";

const POLL_MS = 4000;

/** An agent or another member can write to these at any time. */
const pollIfShared = (conversation?: Conversation) =>
  conversation?.kind === "session" || conversation?.projectId ? POLL_MS : 0;

/** A conversation's record. When it shows that someone else has written, the messages and files load again. */
export function useConversation(id: string | undefined) {
  const result = useApi<Conversation & { canWrite: boolean }>(id ? `/api/conversations/${id}` : null, {
    refreshInterval: pollIfShared,
  });
  const updatedAt = pollIfShared(result.data) ? result.data?.updatedAt : undefined;
  const seen = useRef(updatedAt);
  useEffect(() => {
    if (seen.current && seen.current !== updatedAt) void refreshArtifacts();
    seen.current = updatedAt;
  }, [updatedAt]);
  return result;
}
