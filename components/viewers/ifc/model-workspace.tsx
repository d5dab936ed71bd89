import { PanelRight, Ruler, Scan, Scissors } from "lucide-react";
import { type ReactNode, useEffect, useMemo, useRef, useState } from "react";
import { Button } from "@/components/ui/button";
import { formatCount } from "@/lib/client/format";
import type { IfcOutline } from "@/lib/contract/ifc";
import { CameraMenu, SaveViewButton } from "../parts/model-actions";
import { Toolbar, ToolbarButton, ToolbarDivider, ToolbarSpacer } from "../parts/toolbar";
import { StageCard, ViewerLayout } from "../parts/viewer-layout";
import type { ViewerProps } from "../viewer";
import { drawMeasurements, type Measurement } from "./measurements";
import { ModelPanel } from "./model-panel";
import type { ModelView } from "./model-view";
import { type Pointer, pickPoint, pickProduct } from "./pick";
import type { Stage } from "./stage";
import { firstCut, MeasureCard, SectionCard, SelectionCard } from "./stage-cards";
import { useModelState } from "./use-model-state";
import { useStageInput } from "./use-stage-input";

type Props = ViewerProps & { view: ModelView; outline: IfcOutline; children: ReactNode };

/** The tools around a loaded model. `children` holds its canvas. */
export function ModelWorkspace({ artifact, actions, source, view, outline, children }: Props) {
  const state = useModelState(view, outline);
  const [showPanel, setShowPanel] = useState(true);
  const [tab, setTab] = useState("structure");
  const [sectioning, setSectioning] = useState(false);
  const [measuring, setMeasuring] = useState(false);
  const [measurements, setMeasurements] = useState<Measurement[]>([]);
  const overlay = useRef<HTMLCanvasElement>(null);
  const lengthUnit = outline.summary.units.length;

  useEffect(() => {
    view.stage.onDrawn = () =>
      overlay.current && drawMeasurements(overlay.current, view.stage, measurements, lengthUnit);
    view.stage.onDrawn();
  }, [view, measurements, lengthUnit]);

  useStageInput(view.stage, (pointer) => (measuring ? measure(pointer) : select(pointer)));

  async function select(pointer: Pointer) {
    const id = await pickProduct(view, pointer);
    state.select(id);
    if (id !== undefined) setTab("properties");
  }

  async function measure(pointer: Pointer) {
    const point = await pickPoint(view, pointer);
    if (!point) return;
    setMeasurements((all) => {
      const last = all.at(-1);
      return last && !last.to ? all.with(-1, { ...last, to: point }) : [...all, { from: point }];
    });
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
          state.setCuts(sectioning ? [] : [firstCut("Z")]);
          setSectioning(!sectioning);
        }}
      />
      <ToolbarButton
        icon={Ruler}
        label="Measure"
        aria-pressed={measuring}
        onClick={() => {
          setMeasurements(measurements.filter(({ to }) => to));
          setMeasuring(!measuring);
        }}
      />
      {state.isFiltered && (
        <Button size="sm" className="ml-1" onClick={state.showAll}>
          Show all
        </Button>
      )}
      <ToolbarSpacer />
      <SaveViewButton artifact={artifact} actions={actions} capture={() => capture(view.stage, overlay.current)} />
      <ToolbarButton
        icon={PanelRight}
        label="Model panel"
        aria-pressed={showPanel}
        onClick={() => setShowPanel(!showPanel)}
      />
    </Toolbar>
  );
  const panel = showPanel && (
    <ModelPanel state={state} summary={outline.summary} source={source} tab={tab} onTabChange={setTab} />
  );

  return (
    <ViewerLayout toolbar={toolbar} panel={panel}>
      <div className={measuring ? "cursor-crosshair" : undefined}>{children}</div>
      <canvas ref={overlay} className="pointer-events-none absolute inset-0 size-full" />
      <ShapeNotice view={view} outline={outline} />
      {sectioning && <SectionCard cuts={state.cuts} setCuts={state.setCuts} />}
      {measuring ? (
        <MeasureCard measurements={measurements} lengthUnit={lengthUnit} onClear={() => setMeasurements([])} />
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
