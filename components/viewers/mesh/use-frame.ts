import { useEffect } from "react";
import type { MeshSection, MeshStep, MeshSummary } from "@/lib/contract/mesh";
import type { MeshClient } from "./mesh-client";
import type { Settings } from "./settings";
import { useLatest } from "./use-latest";

/** Values from the server with the settings that they answer, so that a picture and its labels always agree. */
export type Frame = MeshStep & Pick<Settings, "step" | "variable" | "scale" | "clip"> & { section?: MeshSection };

/** Loads what the settings ask for, and then the steps in `upcoming`. */
export function useFrame(client: MeshClient, summary: MeshSummary, settings: Settings, upcoming: number[]) {
  const { step, variable, deform, scale, clip } = settings;
  const name = variable?.name;
  const frame = useLatest(JSON.stringify([step, name, deform, scale, clip]), async (): Promise<Frame> => {
    const query = { step, variable: name, deform };
    const cut = clip && summary.hasSolids ? { ...query, axis: clip.axis, position: clip.position, scale } : undefined;
    const [values, section] = await Promise.all([client.step(query), cut && client.section(cut)]);
    return { ...values, section, step, variable, scale, clip };
  });

  const ahead = frame.current ? upcoming.join() : "";
  useEffect(() => {
    for (const next of ahead ? ahead.split(",") : []) client.step({ step: Number(next), variable: name, deform });
  }, [client, ahead, name, deform]);
  return frame;
}
