import { useEffect, useEffectEvent, useRef, useState } from "react";
import { cn } from "@/components/ui/cn";
import type { MeshSummary } from "@/lib/contract/mesh";
import type { Drawn } from "@/lib/formats/mesh/drawing";
import type { Clip } from "@/lib/formats/picture/layer";
import type { Picked } from "./pick";
import { createScene, type Scene } from "./scene";

type MeshStageProps = {
  /** The scene whose camera this one shares. */
  leader?: Scene;
  label: string;
  summary: MeshSummary;
  isPreview: boolean;
  isBusy: boolean;
  drawing: Drawn[];
  clip?: Clip;
  onScene(scene: Scene | undefined): void;
  onPick(picked: Picked | undefined): void;
  onError(error: unknown): void;
};

const KEYS = "Arrow keys turn or move it, with Shift the other. Plus and minus zoom. Enter probes the centre.";
const axisColors = ["text-danger", "text-success", "text-info"];

function Triad({ axes }: { axes: (readonly [number, number])[] }) {
  return (
    <svg
      aria-hidden
      viewBox="-32 -32 64 64"
      className="pointer-events-none absolute right-1 bottom-1 size-16 font-medium text-[10px]"
    >
      {axes.map(
        ([x, y], axis) =>
          Math.hypot(x, y) > 0.05 && (
            <g key={axis} className={axisColors[axis]}>
              <path d={`M0 0L${18 * x} ${-18 * y}`} stroke="currentColor" strokeWidth={1.5} strokeLinecap="round" />
              <text x={26 * x} y={-26 * y} fill="currentColor" textAnchor="middle" dominantBaseline="central">
                {"XYZ"[axis]}
              </text>
            </g>
          ),
      )}
    </svg>
  );
}

export function MeshStage({ leader, label, summary, isPreview, isBusy, drawing, clip, ...events }: MeshStageProps) {
  const stage = useRef<HTMLDivElement>(null);
  const [scene, setScene] = useState<Scene>();
  const [axes, setAxes] = useState<(readonly [number, number])[]>([]);
  const onScene = useEffectEvent(events.onScene);
  const onPick = useEffectEvent(events.onPick);
  const onError = useEffectEvent(events.onError);

  useEffect(() => {
    try {
      const created = createScene(stage.current!, {
        summary,
        isPreview,
        onPick,
        onError,
        onTurn: setAxes,
        viewpoint: leader?.viewpoint,
      });
      setScene(created);
      return created.dispose;
    } catch (error) {
      onError(error);
    }
  }, [summary, isPreview, leader]);
  useEffect(() => scene?.show(drawing, clip), [scene, drawing, clip]);
  useEffect(() => onScene(scene), [scene]);

  const access = isPreview ? { role: "img" } : { role: "application", tabIndex: 0, "aria-description": KEYS };
  return (
    <>
      <div
        ref={stage}
        {...{ ...access, "aria-label": label, "aria-busy": isBusy }}
        className={cn(
          "-outline-offset-2 absolute inset-0 cursor-grab select-none active:cursor-grabbing",
          !isPreview && "touch-none",
        )}
      />
      {!isPreview && <Triad axes={axes} />}
    </>
  );
}
