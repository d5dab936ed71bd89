import { useRef, useState } from "react";
import { Spinner } from "@/components/ui/spinner";
import { errorMessage } from "@/lib/client/api";
import type { MeshPicture } from "@/lib/contract/mesh";
import { SaveViewButton } from "../parts/model-actions";
import { StageCard, ViewerLayout } from "../parts/viewer-layout";
import type { ViewerProps } from "../viewer";
import { captureView } from "./capture-view";
import { DisplayPanel } from "./display-panel";
import { formatNumber } from "./format-number";
import { HistoryPanel } from "./history-panel";
import { describeLegend, Legend, LegendLine } from "./legend";
import type { MeshClient } from "./mesh-client";
import { MeshStage } from "./mesh-stage";
import { MeshToolbar } from "./mesh-toolbar";
import { ProbeCard } from "./probe-card";
import type { Scene } from "./scene";
import { TimeBar } from "./time-bar";
import { useMeshView } from "./use-mesh-view";

type MeshViewProps = ViewerProps & { client: MeshClient; surface: MeshPicture };

export function MeshView({ artifact, mode, actions, onError, client, surface }: MeshViewProps) {
  const { summary } = surface;
  const isPreview = mode === "preview";
  const { settings, change, playback, frame, range, probe, setPicked, drawing, failed, isBusy } = useMeshView(
    client,
    surface,
  );
  const [open, setOpen] = useState({ panel: summary.variables.length > 0 || summary.groups.length > 1, plot: false });
  const scene = useRef<Scene>(undefined);
  const controls = { summary, settings, change };
  const step = frame?.step ?? settings.step;
  const time = summary.times[step];
  const legend = frame?.variable && describeLegend(frame.variable, range, settings.colorMap);
  const onStep = (next: number) => change({ step: next });

  function capture() {
    const caption = [
      artifact.fileName,
      time !== undefined && `step ${step}, time ${formatNumber(time)}`,
      frame?.displacements && `deformed × ${formatNumber(frame.scale)}`,
    ];
    return captureView(scene.current!.snapshot(), caption.filter(Boolean).join(" · "), legend);
  }

  const toolbar = (
    <MeshToolbar
      {...controls}
      open={open}
      onOpen={setOpen}
      onFit={(preset) => scene.current?.fit(preset)}
      saveButton={<SaveViewButton artifact={artifact} actions={actions} capture={capture} />}
    />
  );
  const footer = (
    <>
      {legend && isPreview && <LegendLine {...legend} />}
      {open.plot && !isPreview && (
        <HistoryPanel artifact={artifact} client={client} summary={summary} probe={probe} step={step} onStep={onStep} />
      )}
      {summary.times.length > 1 && (
        <TimeBar times={summary.times} step={settings.step} playback={playback} isCompact={isPreview} onStep={onStep} />
      )}
    </>
  );
  const panel = open.panel && <DisplayPanel {...controls} frame={frame} range={range} />;

  return (
    <ViewerLayout toolbar={!isPreview && toolbar} panel={!isPreview && panel} footer={footer}>
      <MeshStage
        ref={scene}
        label={`3D view of ${artifact.fileName}`}
        {...{ summary, isPreview, isBusy, drawing, onError }}
        clip={frame?.clip}
        onPick={setPicked}
      />
      {legend && !isPreview && <Legend {...legend} />}
      {isBusy && <Spinner className="absolute right-2 bottom-18 starting:opacity-0 transition-opacity delay-300" />}
      {(failed || summary.piece || surface.kinds.length === 0) && (
        <StageCard corner="top-left" role={failed ? "alert" : "note"} className="w-fit max-w-64">
          {failed ? errorMessage(failed.error) : (summary.piece ?? "This file has no geometry to draw.")}{" "}
          {failed && (
            <button type="button" className="link" onClick={failed.retry}>
              Try again
            </button>
          )}
        </StageCard>
      )}
      {probe && (
        <ProbeCard probe={probe} step={step} time={time} actions={actions} onClose={() => setPicked(undefined)} />
      )}
    </ViewerLayout>
  );
}
