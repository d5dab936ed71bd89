import { Eye, EyeOff, FlipVertical2, Focus, List, Scan, X } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/checkbox";
import { Slider } from "@/components/ui/input";
import { AskButton } from "../parts/model-actions";
import { ToolbarButton } from "../parts/toolbar";
import { StageCard } from "../parts/viewer-layout";
import type { ViewerProps } from "../viewer";
import { formatDistance, type Measurement } from "./measurements";
import { type Axis, axes, type Cut } from "./section";
import type { ModelState } from "./use-model-state";

const axisNames = Object.keys(axes) as Axis[];

/** A little short of halfway, where a floor often lies, and with the side that faces the first camera cut away. */
export const firstCut = (axis: Axis): Cut => ({ axis, position: 0.4, flipped: axis === "Y" });

export function SectionCard({ cuts, setCuts }: Pick<ModelState, "cuts" | "setCuts">) {
  return (
    <StageCard corner="top-left" className="w-56 pr-1">
      {axisNames.map((axis) => {
        const cut = cuts.find((cut) => cut.axis === axis);
        const others = cuts.filter((other) => other !== cut);
        const change = (changes: Partial<Cut>) => setCuts([...others, { ...(cut ?? firstCut(axis)), ...changes }]);
        return (
          <div key={axis} className="flex items-center gap-2">
            <Checkbox
              label={axis}
              aria-label={`Cut along ${axis}`}
              className="w-10 shrink-0 gap-2"
              checked={cut !== undefined}
              onChange={() => (cut ? setCuts(others) : change({}))}
            />
            <Slider
              aria-label={`Position of the ${axis} cut`}
              className={cut ? "" : "opacity-40"}
              min={0}
              max={100}
              step={0.5}
              value={(cut ?? firstCut(axis)).position * 100}
              onChange={({ target }) => change({ position: target.valueAsNumber / 100 })}
            />
            <ToolbarButton
              icon={FlipVertical2}
              label={`Flip the ${axis} cut`}
              disabled={!cut}
              onClick={() => change({ flipped: !cut?.flipped })}
            />
          </div>
        );
      })}
    </StageCard>
  );
}

type MeasureProps = { measurements: Measurement[]; lengthUnit?: string; onClear(): void };

export function MeasureCard({ measurements, lengthUnit, onClear }: MeasureProps) {
  const last = measurements.at(-1);
  const span = last?.to?.clone().sub(last.from);
  return (
    <StageCard corner="bottom-left" className="flex items-center gap-3">
      <div role="status" className="tabular-nums">
        {span ? (
          <>
            <p className="font-semibold text-sm">{formatDistance(span.length(), lengthUnit)}</p>
            <p className="text-muted">
              {axisNames
                .map((axis) => `Δ${axis} ${formatDistance(Math.abs(span.dot(axes[axis])), lengthUnit)}`)
                .join(" · ")}
            </p>
          </>
        ) : (
          `Pick the ${last ? "second" : "first"} point. It snaps to corners.`
        )}
      </div>
      {last && (
        <Button size="sm" onClick={onClear}>
          Clear
        </Button>
      )}
    </StageCard>
  );
}

type SelectionProps = Pick<ViewerProps, "artifact" | "actions"> & {
  state: ModelState;
  onZoom(ids: number[]): void;
  onProperties(): void;
};

export function SelectionCard({ artifact, actions, state, onZoom, onProperties }: SelectionProps) {
  const node = state.selected;
  if (!node?.product) return null;
  const { type, name, globalId } = node.product;
  const hidden = state.isHidden(node);
  return (
    <StageCard corner="bottom-left" className="w-72 pr-1.5">
      <div className="flex items-start justify-between gap-2">
        <div role="status" className="min-w-0 py-0.5">
          <p className="truncate font-semibold text-[0.8125rem]">{node.label}</p>
          <p className="text-muted">{type}</p>
        </div>
        <ToolbarButton icon={X} label="Clear selection" onClick={() => state.select(undefined)} />
      </div>
      <div className="mt-1 -ml-1.5 flex items-center gap-0.5">
        <ToolbarButton icon={List} label="Show properties" onClick={onProperties} />
        <ToolbarButton icon={Scan} label="Zoom to selection" onClick={() => onZoom(node.ids)} />
        <ToolbarButton icon={Focus} label="Isolate selection" onClick={() => state.isolate(node)} />
        <ToolbarButton
          icon={hidden ? Eye : EyeOff}
          label={hidden ? "Show selection" : "Hide selection"}
          onClick={() => state.toggle(node)}
        />
        <span className="flex-1" />
        <AskButton
          actions={actions}
          text={`About the ${type}${name ? ` "${name}"` : ""} (GlobalId ${globalId}) in ${artifact.fileName}: `}
        />
      </div>
    </StageCard>
  );
}
