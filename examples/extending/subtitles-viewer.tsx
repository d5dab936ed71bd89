import { useEffect, useState } from "react";
import type { ViewerProps } from "@/components/viewers/viewer";
import { request } from "@/lib/client/api";

export default function SubtitlesViewer({ mode, source, onError }: ViewerProps) {
  const [text, setText] = useState("");
  useEffect(() => {
    request(source.fileUrl)
      .then((response) => response.text())
      .then(setText, onError);
  }, [source.fileUrl, onError]);

  const cues = [...text.replaceAll("\r", "").matchAll(/^([\d:]+),\d+ --> .*\n((?:.+\n?)+)/gm)];
  return (
    <ol className="space-y-1 overflow-auto p-3">
      {cues.slice(0, mode === "preview" ? 3 : undefined).map((cue) => (
        <li key={cue.index}>
          <time className="text-muted tabular-nums">{cue[1]}</time> {cue[2]}
        </li>
      ))}
    </ol>
  );
}
