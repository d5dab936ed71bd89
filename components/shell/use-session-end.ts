import { useEffect, useRef } from "react";
import { withQuery } from "@/lib/client/api";
import { onUnauthenticated } from "@/lib/client/session-watch";
import { useApi } from "@/lib/client/use-api";

/** When the session ends, leads to sign-in and back. When another tab signs someone else in, loads the page as theirs. */
export function useSessionEnd() {
  const { data, error, mutate } = useApi("/api/me");
  const hasEnded = error?.status === 401;
  const userId = data?.id;
  const firstUserId = useRef(userId);

  useEffect(() => {
    if (hasEnded) return location.assign(withQuery("/login", { next: location.pathname + location.search }));
    // The check's own 401 is reported too, and must not start another.
    let isChecking = false;
    return onUnauthenticated(async () => {
      if (isChecking) return;
      isChecking = true;
      await mutate();
      isChecking = false;
    });
  }, [hasEnded, mutate]);

  useEffect(() => {
    firstUserId.current ??= userId;
    if (userId && userId !== firstUserId.current) location.reload();
  }, [userId]);
}
