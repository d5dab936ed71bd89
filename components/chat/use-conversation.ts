import { useEffect, useRef, useState } from "react";
import { apiUrl } from "@/lib/client/api";
import { refreshArtifacts } from "@/lib/client/artifacts";
import { useApi } from "@/lib/client/use-api";

const POLL_MS = 4000;

/** A conversation's record. When it shows that someone else has written, the messages and files load again. */
export function useConversation(id: string | undefined) {
  // SWR asks a `refreshInterval` function only once if that first gives 0, so the interval is state.
  const [polling, setPolling] = useState(false);
  const result = useApi(id ? apiUrl("/api/conversations/{id}", { id }) : null, {
    refreshInterval: polling ? POLL_MS : 0,
  });
  // An agent or another member can write to these at any time.
  const isShared = result.data?.kind === "session" || Boolean(result.data?.projectId);
  if (isShared !== polling) setPolling(isShared);

  const updatedAt = isShared ? result.data?.updatedAt : undefined;
  const seen = useRef(updatedAt);
  useEffect(() => {
    if (seen.current && seen.current !== updatedAt) void refreshArtifacts();
    seen.current = updatedAt;
  }, [updatedAt]);
  return result;
}
