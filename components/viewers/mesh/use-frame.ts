import { useEffect } from "react";
import type { Frame } from "@/lib/formats/mesh/drawing";
import type { Settings } from "@/lib/formats/mesh/settings";
import type { Run } from "./load-run";
import { useLatest } from "./use-latest";

/** Loads what the settings ask for, and then the steps in `upcoming`. */
export function useFrame(run: Run | undefined, settings: Settings, upcoming: number[]) {
  const { step, variable, deform, scale, clip } = settings;
  const name = variable?.name;
  const key = run && JSON.stringify([run.id, run.client.minus, step, name, deform, scale, clip]);
  const frame = useLatest(key, async (): Promise<Frame & { runId: string; isDifference: boolean }> => {
    const { id: runId, client, surface } = run!;
    const query = { step, variable: name, deform };
    const cut =
      clip && surface.summary.hasSolids ? { ...query, axis: clip.axis, position: clip.position, scale } : undefined;
    const [values, section] = await Promise.all([client.step(query), cut && client.section(cut)]);
    return { ...values, section, step, variable, scale, clip, runId, isDifference: client.minus !== undefined };
  });

  const ahead = frame.current ? upcoming.join() : "";
  const client = run?.client;
  useEffect(() => {
    for (const next of ahead ? ahead.split(",") : []) client?.step({ step: Number(next), variable: name, deform });
  }, [client, ahead, name, deform]);
  return frame;
}
