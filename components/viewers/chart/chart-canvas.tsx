import { useEffect, useRef, useState } from "react";
import type { View } from "vega";
import { useTheme } from "@/lib/client/use-theme";
import type { Chart } from "@/lib/contract/chart";
import { createView } from "@/lib/formats/chart/create-view";
import { ChartTooltip, type Hover } from "./chart-tooltip";

type ChartCanvasProps = { chart: Chart; canZoom: boolean; onError(error: unknown): void };

/** Past this, SVG elements are slow to zoom. */
const MAX_SVG_MARKS = 2000;

/** Fills its positioned parent. */
export function ChartCanvas({ chart, canZoom, onError }: ChartCanvasProps) {
  const host = useRef<HTMLDivElement>(null);
  const [hover, setHover] = useState<Hover>();
  const isDark = useTheme() === "dark";

  useEffect(() => {
    const container = host.current;
    if (!container) return;
    let view: View | undefined;

    const draw = async () => {
      const { clientWidth: width, clientHeight: height } = container;
      if (width === 0 || height === 0) return;
      view?.finalize();
      const look = {
        width,
        height,
        isDark,
        font: getComputedStyle(container).fontFamily,
        use: canZoom ? "explore" : "preview",
      } as const;
      view = createView(chart, look, {
        container,
        renderer: chart.marks.length > MAX_SVG_MARKS ? "canvas" : "svg",
        hover: true,
      });
      view.tooltip((_handler, event, item, shown) => {
        // Vega also calls this, with no event, when the view is taken down.
        if (!shown) return setHover(undefined);
        const box = container.getBoundingClientRect();
        const [left, top] = [event.clientX - box.left, event.clientY - box.top];
        setHover({ mark: item.datum, left, top, isRight: left > width / 2, isLow: top > height / 2 });
      });
      await view.runAsync();
    };

    const observer = new ResizeObserver(() => draw().catch(onError));
    observer.observe(container);
    return () => {
      observer.disconnect();
      view?.finalize();
    };
  }, [chart, canZoom, isDark, onError]);

  return (
    <div className="absolute inset-0 bg-surface">
      <div role="img" aria-label={chart.title || `${chart.y.label} by ${chart.x.label}`} className="size-full">
        {/* Vega overwrites its container's role and name, and gives its marks roles without names. */}
        <div ref={host} aria-hidden className="size-full overflow-hidden" />
      </div>
      {hover && <ChartTooltip chart={chart} hover={hover} />}
    </div>
  );
}
