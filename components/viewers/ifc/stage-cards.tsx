import { Eye, EyeOff, Focus, List, Scan, X } from "lucide-react";
import { Button } from "@/components/ui/button";
import { AskButton } from "../parts/model-actions";
import { ToolbarButton } from "../parts/toolbar";
import { StageCard } from "../parts/viewer-layout";
import type { ViewerProps } from "../viewer";
import { formatDistance } from "./measurements";
import type { Hit } from "./pick";
import { axes, axisNames } from "./section";
import type { Measuring } from "./use-measuring";
import type { ModelState } from "./use-model-state";

type MeasureProps = { measuring: Measuring; state: ModelState; lengthUnit?: string };

export function MeasureCard({ measuring, state, lengthUnit }: MeasureProps) {
  const last = measuring.measurements.at(-1);
  const span = last?.to?.point.clone().sub(last.from.point);
  const describe = ({ isCorner, productId }: Hit) =>
    `${isCorner ? "a corner" : "a face"} of ${state.tree.byId.get(productId)?.label ?? "the model"}`;
  return (
    <StageCard corner="bottom-left" className="pointer-events-none flex items-center gap-3">
      <div role="status" className="min-w-0 tabular-nums">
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
          <p>Pick the {last ? "second" : "first"} point. A square marks a corner.</p>
        )}
        {last && <p className="max-w-72 truncate text-muted">From {describe(last.from)}</p>}
        {last?.to && <p className="max-w-72 truncate text-muted">To {describe(last.to)}</p>}
      </div>
      {last && (
        <Button size="sm" className="pointer-events-auto" onClick={measuring.clear}>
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
