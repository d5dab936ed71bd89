import { Maximize2, X } from "lucide-react";
import { useState } from "react";
import type { FenceProps } from "@/components/markdown/fences";
import { FullScreenDialog } from "@/components/ui/full-screen-dialog";
import { ToolbarButton } from "../parts/toolbar";
import { DiagramView } from "./diagram-view";

export default function MermaidFence({ code, complete }: FenceProps) {
  const [expanded, setExpanded] = useState(false);
  return (
    <div data-viewer="mermaid" className="prose-block overflow-hidden rounded-xl border bg-surface">
      <DiagramView source={code} complete={complete} name="diagram" mode="inline">
        <ToolbarButton icon={Maximize2} label="Full screen" onClick={() => setExpanded(true)} />
      </DiagramView>
      {expanded && (
        <FullScreenDialog title="Diagram" onClose={() => setExpanded(false)}>
          <DiagramView source={code} complete={complete} name="diagram" mode="full">
            <ToolbarButton icon={X} label="Close" onClick={() => setExpanded(false)} />
          </DiagramView>
        </FullScreenDialog>
      )}
    </div>
  );
}
