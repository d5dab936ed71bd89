import { type ReactNode, useEffect, useRef, useState } from "react";
import { type CitedPlace, showPlace, useCitedPlace } from "@/lib/client/cited-place";
import { markPlace } from "./mark-place";
import { ShownPlace } from "./shown-place";

/** Takes the viewer inside it to the place that a citation, a search result or the address's `#page=` names. */
export function AtCitedPlace({ artifactId, children }: { artifactId: string; children: ReactNode }) {
  const root = useRef<HTMLDivElement>(null);
  const cited = useCitedPlace(artifactId);
  const [shown, setShown] = useState<CitedPlace>();

  useEffect(() => {
    const page = location.pathname.endsWith(artifactId) && /^#page=(\d+)$/.exec(location.hash)?.[1];
    if (page) setShown({ artifactId, page: Number(page) });
  }, [artifactId]);

  useEffect(() => {
    if (!cited) return;
    setShown(cited);
    // It is used up, so that the file opens at its start the next time.
    showPlace(undefined);
  }, [cited]);

  useEffect(() => (shown && root.current ? markPlace(root.current, shown) : undefined), [shown]);

  return (
    <div ref={root} className="contents">
      <ShownPlace value={shown}>{children}</ShownPlace>
    </div>
  );
}
