import { useState } from "react";
import { useMediaQuery } from "@/lib/client/use-media-query";
import type { MeshPicture } from "@/lib/contract/mesh";
import { formatNumber } from "@/lib/formats/picture/format-number";
import { describeLegend } from "@/lib/formats/picture/legend";
import { SaveViewButton } from "../parts/model-actions";
import { Panel } from "../parts/panel";
import { ViewerLayout } from "../parts/viewer-layout";
import type { ViewerProps } from "../viewer";
import { captureView } from "./capture-view";
import { DisplayPanel } from "./display-panel";
import { HistoryPanel } from "./history-panel";
import { Legend, LegendLine } from "./legend";
import { LinePanel, useLinePicking } from "./line-panel";
import { MeshToolbar } from "./mesh-toolbar";
import { ProbeCard } from "./probe-card";
import { RunPane } from "./run-pane";
import type { Scene } from "./scene";
import { TimeBar } from "./time-bar";
import { type Pane, useMeshView } from "./use-mesh-view";

/** A phone, either way up. It has room for the model and one more thing, and for no cards over the model. */
const SMALL_SCREEN = "(max-width: 40rem), (max-height: 32rem)";

const timeOf = ({ run, frame, settings }: Pane) => run.surface.summary.times[frame?.step ?? settings.step];

export function MeshView({ surface, ...props }: ViewerProps & { surface: MeshPicture }) {
  const { artifact, mode, actions, onError } = props;
  const { summary } = surface;
  const isPreview = mode === "preview";
  const isSmall = useMediaQuery(SMALL_SCREEN);
  const [scene, setScene] = useState<Scene>();
  const { settings, change, playback, range, own, beside, otherRun, isLoadingOther } = useMeshView(
    props,
    surface,
    scene,
  );
  const [open, setOpen] = useState({ panel: summary.variables.length > 0 || summary.groups.length > 1, plot: false });
  const [besideScene, setBesideScene] = useState<Scene>();
  const linePicking = useLinePicking(own.run.client, settings, change);
  const controls = { summary, settings, change };
  const { frame } = own;
  const step = frame?.step ?? settings.step;
  const legend = frame?.variable && describeLegend(frame.variable, range, settings.colorMap);
  if (legend && frame.isDifference) legend.title = `Difference in ${legend.title}`;
  const isLegendBelow = isSmall || beside !== undefined;
  const onStep = (next: number) => change({ step: next });

  function headingOf(pane: Pane) {
    if (pane.frame?.isDifference && otherRun) return `${artifact.fileName} − ${otherRun.fileName}`;
    const lacks = settings.variable && !pane.settings.variable && `no ${settings.variable.name}`;
    const time = timeOf(pane) !== undefined && `t = ${formatNumber(timeOf(pane))}`;
    return beside && [pane.run.fileName, time, lacks].filter(Boolean).join(" · ");
  }

  function capture() {
    const caption = [
      beside ? `Left: ${headingOf(own)}. Right: ${headingOf(beside)}` : (headingOf(own) ?? artifact.fileName),
      !beside && timeOf(own) !== undefined && `step ${step}, time ${formatNumber(timeOf(own))}`,
      frame?.displacements && `deformed × ${formatNumber(frame.scale)}`,
    ];
    const pictures = [scene, beside && besideScene].flatMap((shown) => shown?.snapshot() ?? []);
    return captureView(pictures, caption.filter(Boolean).join(" · "), legend);
  }

  const probeOf = (pane: Pane) =>
    pane.probe && (
      <ProbeCard
        probe={pane.probe}
        step={pane.frame?.step ?? step}
        time={timeOf(pane)}
        isDifference={pane.frame?.isDifference}
        isStrip={isSmall}
        actions={pane === own ? actions : {}}
        onClose={() => pane.setPicked(undefined)}
      />
    );

  const plots = { artifact, summary, step, client: own.run.client };
  const plot = settings.line ? (
    <LinePanel {...controls} {...plots} {...linePicking} panes={beside ? [own, beside] : [own]} />
  ) : (
    open.plot && <HistoryPanel {...plots} probe={own.probe} onStep={onStep} />
  );
  const showsPanel = open.panel && !(isSmall && plot);
  const panel = showsPanel ? (
    <DisplayPanel {...controls} frame={frame} range={range} hasOwnColors={surface.colors !== undefined} />
  ) : (
    isSmall && plot && <Panel label="Plot">{plot}</Panel>
  );
  const toolbar = (
    <MeshToolbar
      {...controls}
      artifact={artifact}
      open={{ ...open, panel: showsPanel }}
      onOpen={(changed) => {
        const needsRoom = isSmall && changed.panel;
        if (needsRoom) change({ line: undefined });
        setOpen({ ...open, ...(needsRoom && { plot: false }), ...changed });
      }}
      onFit={(preset) => scene?.fit(preset)}
      saveButton={<SaveViewButton artifact={artifact} actions={actions} capture={capture} />}
    />
  );
  const footer = (
    <>
      {legend && isPreview && <LegendLine {...legend} />}
      {plot && !isSmall && <div className="flex h-56 max-h-[40%] shrink-0 flex-col border-t">{plot}</div>}
      {summary.times.length > 1 && (
        <TimeBar times={summary.times} step={settings.step} playback={playback} isCompact={isPreview} onStep={onStep} />
      )}
    </>
  );

  const shared = { range, isPreview, onError };
  return (
    <ViewerLayout toolbar={!isPreview && toolbar} panel={!isPreview && panel} footer={footer}>
      <div className="absolute inset-0 flex flex-col">
        <div className="flex min-h-0 flex-1 gap-px bg-line">
          <RunPane
            {...shared}
            pane={own}
            heading={headingOf(own)}
            isBusy={isLoadingOther}
            onScene={setScene}
            onPick={settings.line ? linePicking.onPick : own.setPicked}
          >
            {legend && !isPreview && !isLegendBelow && <Legend {...legend} />}
            {!isSmall && probeOf(own)}
          </RunPane>
          {beside && scene && (
            <RunPane
              key={beside.run.id}
              {...shared}
              pane={beside}
              heading={headingOf(beside)}
              leader={scene}
              onScene={setBesideScene}
              onPick={beside.setPicked}
            >
              {!isSmall && probeOf(beside)}
            </RunPane>
          )}
        </div>
        {legend && !isPreview && isLegendBelow && <LegendLine {...legend} />}
        {isSmall && probeOf(own)}
        {isSmall && beside && probeOf(beside)}
      </div>
    </ViewerLayout>
  );
}
