import { type ReactNode, useState } from "react";
import { LoadingState } from "@/components/ui/states";
import { ViewerLayout } from "../parts/viewer-layout";
import { DiagramSource } from "./diagram-source";
import { DiagramStage } from "./diagram-stage";
import { DiagramToolbar } from "./diagram-toolbar";
import { useDiagram } from "./use-diagram";
import { usePanZoom } from "./use-pan-zoom";

const MIN_INLINE_HEIGHT = 120;
const MAX_INLINE_HEIGHT = 520;

type Props = {
  source: string;
  name: string;
  /** `inline` takes the height that it needs, and the others fill their parent. */
  mode: "preview" | "full" | "inline";
  complete?: boolean;
  /** More buttons for the toolbar. */
  children?: ReactNode;
};

export function DiagramView({ source, name, mode, complete = true, children }: Props) {
  const { diagram, error } = useDiagram(source, complete);
  const panZoom = usePanZoom({ ownsWheel: mode === "full" });
  const [showSource, setShowSource] = useState(false);
  if (error)
    return <DiagramSource source={source} error={error} className={mode === "inline" ? "max-h-96" : "h-full"} />;

  const toolbar = mode !== "preview" && (
    <DiagramToolbar source={source} name={name} panZoom={panZoom} showSource={showSource} onShowSource={setShowSource}>
      {children}
    </DiagramToolbar>
  );
  const picture = diagram ? <DiagramStage diagram={diagram} panZoom={panZoom} /> : <LoadingState label="Drawing…" />;
  const stage = showSource ? <DiagramSource source={source} className="absolute inset-0" /> : picture;
  if (mode !== "inline") return <ViewerLayout toolbar={toolbar}>{stage}</ViewerLayout>;

  const size = diagram && {
    aspectRatio: diagram.width / (diagram.height + 32),
    maxHeight: Math.min(MAX_INLINE_HEIGHT, diagram.height + 32),
  };
  return (
    <>
      {toolbar}
      <div className="relative w-full" style={{ minHeight: MIN_INLINE_HEIGHT, ...size }}>
        {stage}
      </div>
    </>
  );
}
