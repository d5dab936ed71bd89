import { useCallback } from "react";
import { cn } from "@/components/ui/cn";
import type { Diagram } from "./render-diagram";
import type { PanZoom } from "./use-pan-zoom";

type Props = { diagram: Diagram; panZoom: PanZoom };

/** Fills its positioned parent. A diagram is shrunk to fit, and enlarged only a little. */
export function DiagramStage({ diagram, panZoom: { view, ownsWheel, stageProps } }: Props) {
  const show = useCallback((holder: HTMLElement | null) => holder?.replaceChildren(diagram.svg), [diagram]);
  const growth = ownsWheel ? 1.5 : 1;
  return (
    <div
      {...stageProps}
      role="application"
      aria-label="Diagram. Arrow keys move it, and plus and minus zoom."
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it is panned and zoomed by keyboard
      tabIndex={0}
      className={cn(
        "absolute inset-0 flex cursor-grab select-none items-center justify-center overflow-hidden bg-surface p-4 -outline-offset-2 contain-strict active:cursor-grabbing",
        ownsWheel ? "touch-none" : "touch-pan-y",
      )}
    >
      <div
        ref={show}
        className="size-full *:size-full"
        style={{
          maxWidth: diagram.width * growth,
          maxHeight: diagram.height * growth,
          transform: `translate(${view.x}px, ${view.y}px) scale(${view.zoom})`,
        }}
      />
    </div>
  );
}
