import { type ReactNode, useEffect, useRef } from "react";
import { showPlace, useCitedPlace } from "@/lib/client/cited-place";
import { markPlace } from "./mark-place";

/** Takes the viewer inside it to the place that a citation, a search result or the address's `#page=` names. */
export function AtCitedPlace({ artifactId, children }: { artifactId: string; children: ReactNode }) {
  const root = useRef<HTMLDivElement>(null);
  const cited = useCitedPlace(artifactId);
  const shown = useRef<() => void>(undefined);

  useEffect(() => {
    const page = location.pathname.endsWith(artifactId) && /^#page=(\d+)$/.exec(location.hash)?.[1];
    if (page && root.current) shown.current = markPlace(root.current, { artifactId, page: Number(page) });
    return () => shown.current?.();
  }, [artifactId]);

  useEffect(() => {
    if (!cited || !root.current) return;
    shown.current?.();
    shown.current = markPlace(root.current, cited);
    // It is used up, so that the file opens at its start the next time.
    showPlace(undefined);
  }, [cited]);

  return (
    <div ref={root} className="contents">
      {children}
    </div>
  );
}
