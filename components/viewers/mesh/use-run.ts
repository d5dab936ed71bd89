import { useMemo, useState } from "react";
import type { MeshSummary, Range } from "@/lib/contract/mesh";
import type { Settings } from "@/lib/formats/mesh/settings";
import type { Run } from "./load-run";
import type { Picked } from "./pick";
import { useFrame } from "./use-frame";
import { useLatest } from "./use-latest";
import { useProbe } from "./use-probe";

/** What the server says of one run under these settings. Without a run, it asks nothing. */
export function useRun(run: Run | undefined, settings: Settings, upcoming: number[]) {
  const frames = useFrame(run, settings, upcoming);
  const frame = frames.latest?.runId === run?.id ? frames.latest : undefined;
  const overAllSteps = settings.range === "all" ? frame?.variable?.name : undefined;
  const wholeRange = useLatest(overAllSteps && `${run?.client.minus} ${overAllSteps}`, () =>
    run!.client.range(overAllSteps!),
  );
  const [pick, setPick] = useState<{ picked?: Picked; runId?: string }>({});
  const probe = useProbe(run, pick.runId === run?.id ? pick.picked : undefined, frame?.variable);

  const failed = run && [frames, wholeRange].find((load) => load.error);
  return {
    frame,
    shownStep: frames.current?.step,
    range: wholeRange.current?.range ?? frame?.range,
    probe,
    setPicked: (picked: Picked | undefined) => setPick({ picked, runId: run?.id }),
    failed,
    isBusy: run !== undefined && !failed && (!frames.current || (overAllSteps !== undefined && !wholeRange.current)),
  };
}

export type RunState = ReturnType<typeof useRun>;

/** The same view of another run: its step nearest in time, and its variable, blocks and sets of the same names and ids. */
export function useMatchingSettings(settings: Settings, own: MeshSummary, other: MeshSummary = own): Settings {
  const shown = useMemo(() => {
    const states = new Map(own.groups.map(({ kind, id }, at) => [`${kind} ${id}`, settings.shown.has(at)]));
    return new Set(
      other.groups.flatMap(({ kind, id }, at) => ((states.get(`${kind} ${id}`) ?? kind === "block") ? at : [])),
    );
  }, [settings.shown, own, other]);
  const distance = (step: number) => Math.abs(other.times[step]! - (own.times[settings.step] ?? other.times.at(-1)!));
  return {
    ...settings,
    shown,
    step: other.times.reduce((nearest, _, step) => (distance(step) < distance(nearest) ? step : nearest), 0),
    variable: other.variables.find(({ name }) => name === settings.variable?.name),
    deform: other.vectors.find(({ name }) => name === settings.deform)?.name,
  };
}

export const joinRanges = (one?: Range, other?: Range) =>
  one && other ? { min: Math.min(one.min, other.min), max: Math.max(one.max, other.max) } : one;
