import { useEffect, useState } from "react";
import type { ViewerProps } from "@/components/viewers/viewer";
import { request } from "@/lib/client/api";

export default function SubtitlesViewer({ mode, source, onError }: ViewerProps) {
  const [cues, setCues] = useState<{ time: string; words: string }[]>([]);
  // @ts-expect-error Remove this line once `views.ts` names the view: route names are checked.
  const url = source.viewUrl("cues");
  useEffect(() => {
    request(url)
      .then((response) => response.json())
      .then(setCues, onError);
  }, [url, onError]);

  return (
    <ol className="space-y-1 overflow-auto p-3">
      {cues.slice(0, mode === "preview" ? 3 : undefined).map(({ time, words }, position) => (
        <li key={position}>
          <time className="text-muted tabular-nums">{time}</time> {words}
        </li>
      ))}
    </ol>
  );
}
