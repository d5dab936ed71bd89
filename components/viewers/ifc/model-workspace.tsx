import { PanelRight, Ruler, Scan, Scissors } from "lucide-react";
import { type ReactNode, useMemo, useState } from "react";
import { Button } from "@/components/ui/button";
import { formatCount } from "@/lib/client/format";
import type { IfcOutline } from "@/lib/contract/ifc";
import { ComparePicker } from "../parts/compare-picker";
import { CameraMenu, SaveViewButton } from "../parts/model-actions";
import { Toolbar, ToolbarButton, ToolbarDivider, ToolbarSpacer } from "../parts/toolbar";
import { StageCard, ViewerLayout } from "../parts/viewer-layout";
import type { ViewerProps } from "../viewer";
import { useComparison } from "./change-list";
import { ModelPanel } from "./model-panel";
import type { ModelView } from "./model-view";
import { type Pointer, pickSurface } from "./pick";
import { firstCut } from "./section";
import { SectionCard } from "./section-card";
import type { Stage } from "./stage";
import { MeasureCard, SelectionCard } from "./stage-cards";
import { useMeasuring } from "./use-measuring";
import { useModelState } from "./use-model-state";
import { useStageInput } from "./use-stage-input";

type Props = ViewerProps & { view: ModelView; outline: IfcOutline; children: ReactNode };

/** The tools around a loaded model. `children` holds its canvas. */
export function ModelWorkspace({ view, outline, children, ...props }: Props) {
  const { artifact, actions, source } = props;
  const lengthUnit = outline.summary.units.length;
  const state = useModelState(props, view, outline);
  const measuring = useMeasuring(view, lengthUnit);
  const comparison = useComparison(view, source, state.comparedId);
  const [showPanel, setShowPanel] = useState(true);
  const [tab, setTab] = useState(comparison ? "changes" : "structure");
  const [sectioning, setSectioning] = useState(state.cuts.length > 0);

  useStageInput(view.stage, (pointer) => (measuring.isOn ? measuring.pick(pointer) : select(pointer)));

  async function select(pointer: Pointer) {
    const id = (await pickSurface(view, pointer))?.productId;
    state.select(id);
    if (id !== undefined) setTab("properties");
  }

  function compareWith(otherId: string | undefined) {
    state.setComparedId(otherId);
    setTab(otherId ? "changes" : "structure");
    if (otherId) setShowPanel(true);
  }

  const toolbar = (
    <Toolbar label="Model controls">
      <ToolbarButton icon={Scan} label="Fit" onClick={() => view.fit()} />
      <CameraMenu onSelect={(preset) => view.fit({ preset })} />
      <ToolbarDivider />
      <ToolbarButton
        icon={Scissors}
        label="Section"
        aria-pressed={sectioning}
        onClick={() => {
          state.setCuts(sectioning ? [] : [firstCut("Z", state.extent)]);
          setSectioning(!sectioning);
        }}
      />
      <ToolbarButton icon={Ruler} label="Measure" aria-pressed={measuring.isOn} onClick={measuring.toggle} />
      <ComparePicker artifact={artifact} isComparing={Boolean(comparison)} onChange={compareWith} />
      {state.isFiltered && (
        <Button size="sm" className="ml-1" onClick={state.showAll}>
          Show all
        </Button>
      )}
      <ToolbarSpacer />
      <SaveViewButton
        artifact={artifact}
        actions={actions}
        capture={() => capture(view.stage, measuring.overlay.current)}
      />
      <ToolbarButton
        icon={PanelRight}
        label="Model panel"
        aria-pressed={showPanel}
        onClick={() => setShowPanel(!showPanel)}
      />
    </Toolbar>
  );
  const panel = showPanel && (
    <ModelPanel
      comparison={comparison}
      state={state}
      summary={outline.summary}
      source={source}
      tab={tab}
      onTabChange={setTab}
    />
  );

  return (
    <ViewerLayout toolbar={toolbar} panel={panel}>
      <div className={measuring.isOn ? "cursor-crosshair" : undefined}>{children}</div>
      <canvas ref={measuring.overlay} className="pointer-events-none absolute inset-0 size-full" />
      <ShapeNotice view={view} outline={outline} />
      {sectioning && <SectionCard state={state} lengthUnit={lengthUnit} />}
      {measuring.isOn ? (
        <MeasureCard measuring={measuring} state={state} lengthUnit={lengthUnit} />
      ) : (
        <SelectionCard
          artifact={artifact}
          actions={actions}
          state={state}
          onZoom={(ids) => view.fit({ ids })}
          onProperties={() => {
            setTab("properties");
            setShowPanel(true);
          }}
        />
      )}
    </ViewerLayout>
  );
}

/** Says so when the picture is not the whole model. */
function ShapeNotice({ view, outline }: Pick<Props, "view" | "outline">) {
  const undrawn = useMemo(() => {
    const drawn = new Set(view.drawnIds);
    return outline.products.filter(({ id, hasBody }) => hasBody && !drawn.has(id)).length;
  }, [view, outline]);
  if (undrawn === 0) return null;
  return (
    <StageCard corner="top-right" className="text-warning">
      {formatCount(undrawn, "element")} could not be drawn
    </StageCard>
  );
}

/** On white in either theme, as a report wants it. */
function capture(stage: Stage, overlay: HTMLCanvasElement | null): HTMLCanvasElement {
  stage.draw();
  const { width, height } = stage.renderer.domElement;
  const picture = Object.assign(document.createElement("canvas"), { width, height });
  const context = picture.getContext("2d");
  if (context) {
    context.fillStyle = "white";
    context.fillRect(0, 0, width, height);
    for (const layer of [stage.renderer.domElement, overlay]) if (layer) context.drawImage(layer, 0, 0);
  }
  return picture;
}
