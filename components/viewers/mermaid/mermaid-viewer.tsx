import { useEffect, useEffectEvent, useState } from "react";
import { LoadingState } from "@/components/ui/states";
import { request } from "@/lib/client/api";
import { baseName } from "../parts/export-file";
import type { ViewerProps } from "../viewer";
import { DiagramView } from "./diagram-view";
import { MAX_DIAGRAM_CHARACTERS } from "./render-diagram";

/** A character takes at most four bytes. */
const MAX_BYTES = MAX_DIAGRAM_CHARACTERS * 4;

export default function MermaidViewer({ artifact, mode, source, onError }: ViewerProps) {
  const [text, setText] = useState<string>();
  const fail = useEffectEvent(onError);

  useEffect(() => {
    const abort = new AbortController();
    fetchSource(source.fileUrl, abort.signal).then(setText, (error) => abort.signal.aborted || fail(error));
    return () => abort.abort();
  }, [source.fileUrl]);

  if (text === undefined) return <LoadingState />;
  return <DiagramView source={text} name={baseName(artifact.fileName)} mode={mode} />;
}

async function fetchSource(url: string, signal: AbortSignal): Promise<string> {
  const response = await request(url, { signal });
  if (Number(response.headers.get("Content-Length")) > MAX_BYTES) {
    await response.body?.cancel();
    throw new Error(
      `This diagram is longer than the limit of ${MAX_DIAGRAM_CHARACTERS.toLocaleString("en")} characters.`,
    );
  }
  const text = (await response.text()).trimEnd();
  // Models often save a diagram with the fence that it would have in a message.
  return /^\s*```mermaid\s*\n([\s\S]*)\n```$/.exec(text)?.[1] ?? text;
}
