import { useMemo, useState } from "react";
import { useViewerHost } from "@/lib/client/viewer-host";
import type { MeshPicture } from "@/lib/contract/mesh";
import type { ChangeSettings } from "@/lib/formats/mesh/settings";
import { aroundZero } from "@/lib/formats/picture/legend";
import { type Posable, useKeptCamera } from "../parts/use-kept-camera";
import { useFirstView, useKeepView } from "../parts/use-kept-view";
import type { ViewerProps } from "../viewer";
import { decodeSettings, encodeSettings } from "./kept-settings";
import { loadRun } from "./load-run";
import { createMeshClient } from "./mesh-client";
import { useLatest } from "./use-latest";
import { useAdvance, usePlayback } from "./use-playback";
import { joinRanges, useMatchingSettings, useRun } from "./use-run";

/** The viewer's state: what the person has asked for, and what the server has answered for one run or two. */
export function useMeshView(props: ViewerProps, surface: MeshPicture, scene: Posable | undefined) {
  const { artifact, source } = props;
  const { summary } = surface;
  const { isPublic } = useViewerHost();
  const firstView = useFirstView(props);
  const [settings, setSettings] = useState(() =>
    decodeSettings(surface, isPublic ? { ...firstView, compare: "" } : firstView),
  );
  const change: ChangeSettings = (changed) => setSettings((before) => ({ ...before, ...changed }));
  const camera = useKeptCamera(scene, firstView.camera);
  useKeepView(props, { ...encodeSettings(surface, settings), camera });

  const { otherId, mode } = settings.comparison ?? {};
  const minus = mode === "difference" ? otherId : undefined;
  const run = useMemo(
    () => ({
      id: artifact.id,
      fileName: artifact.fileName,
      surface,
      client: createMeshClient(source.viewUrl, surface, minus),
    }),
    [artifact, source, surface, minus],
  );
  const loading = useLatest(otherId, () => loadRun(otherId!, summary));
  const otherRun = otherId ? loading.current : undefined;
  const besideRun = mode === "beside" ? otherRun : undefined;
  const besideSettings = useMatchingSettings(settings, summary, besideRun?.surface.summary);

  const playback = usePlayback(settings.step, summary.times.length);
  const state = useRun(run, settings, playback.upcoming);
  const besideState = useRun(besideRun, besideSettings, []);
  useAdvance(playback, besideState.isBusy ? undefined : state.shownStep, (step) => change({ step }));

  const found = joinRanges(state.range, besideState.range);
  const isDifference = state.frame?.isDifference === true;
  const { min, max } =
    (typeof settings.range === "string" ? found && (isDifference ? aroundZero(found) : found) : settings.range) ?? {};
  const range = useMemo(() => (min === undefined || max === undefined ? undefined : { min, max }), [min, max]);
  return {
    settings,
    change,
    playback,
    range,
    own: { run, settings, ...state, failed: otherId && loading.error ? loading : state.failed },
    beside: besideRun && { run: besideRun, settings: besideSettings, ...besideState },
    otherRun,
    isLoadingOther: otherId !== undefined && !otherRun && !loading.error,
  };
}

export type MeshViewState = ReturnType<typeof useMeshView>;
export type Pane = NonNullable<MeshViewState["beside"]> | MeshViewState["own"];
