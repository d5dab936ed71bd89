import { useEffect, useEffectEvent } from "react";
import { api } from "@/lib/client/api";
import { useChat } from "../chat-context";

/** Work that takes longer than this has got past its checks, and is better followed in the thread. */
const PATIENCE_MS = 6000;

/** While `isSent`, waits for the command's reply. `onEnd` gets the error's message if it failed. */
export function useCommandOutcome(isSent: boolean, onEnd: (failure?: string) => void) {
  const { conversationId: id, replying } = useChat();
  const end = useEffectEvent(onEnd);

  useEffect(() => {
    if (!isSent) return;
    const timer = setTimeout(() => end(), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, [isSent]);

  useEffect(() => {
    if (!isSent || replying || !id) return;
    const left = new AbortController();
    api("GET /api/conversations/{id}/messages", { params: { id, limit: 1 }, signal: left.signal }).then(
      ({ messages }) => end(messages.at(-1)?.error?.message),
      () => left.signal.aborted || end(),
    );
    return () => left.abort();
  }, [isSent, replying, id]);
}
