import { useState } from "react";
import type { MeshPicture } from "@/lib/contract/mesh";
import type { MeshClient } from "./mesh-client";
import type { Picked } from "./pick";
import { type ChangeSettings, initialSettings } from "./settings";
import { useDrawing } from "./use-drawing";
import { useFrame } from "./use-frame";
import { useLatest } from "./use-latest";
import { useAdvance, usePlayback } from "./use-playback";
import { useProbe } from "./use-probe";

/** The viewer's state: what the person has asked for, what the server has answered, and what is drawn from both. */
export function useMeshView(client: MeshClient, surface: MeshPicture) {
  const { summary } = surface;
  const [settings, setSettings] = useState(() => initialSettings(surface));
  const change: ChangeSettings = (changed) => setSettings((before) => ({ ...before, ...changed }));
  const [picked, setPicked] = useState<Picked>();

  const playback = usePlayback(settings.step, summary.times.length);
  const frames = useFrame(client, summary, settings, playback.upcoming);
  useAdvance(playback, frames.current?.step, (step) => change({ step }));
  const frame = frames.latest;

  const overAllSteps = settings.range === "all" ? frame?.variable?.name : undefined;
  const wholeRange = useLatest(overAllSteps, () => client.range(overAllSteps!));
  const range = typeof settings.range === "string" ? (wholeRange.current?.range ?? frame?.range) : settings.range;
  const probe = useProbe(client, summary, picked, frame?.variable);
  const drawing = useDrawing({ surface, settings, frame, range, probe });

  const failed = [frames, wholeRange].find((load) => load.error);
  const isBusy = !failed && (!frames.current || (overAllSteps !== undefined && !wholeRange.current));
  return { settings, change, playback, frame, range, probe, setPicked, drawing, failed, isBusy };
}
