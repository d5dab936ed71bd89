import { api, request } from "@/lib/client/api";
import type { MeshProbe, MeshSection, MeshStep, Range } from "@/lib/contract/mesh";
import { decodePacket } from "@/lib/formats/mesh/packet";
import type { ViewerSource } from "../viewer";

type Query = NonNullable<Parameters<ViewerSource["viewUrl"]>[1]>;

const KEPT_STEP_BYTES = 96 * 2 ** 20;
const MAX_KEPT_STEPS = 2000;

async function fetchPacket<Packet>(url: string): Promise<Packet> {
  const response = await request(url);
  return decodePacket(await response.arrayBuffer());
}

/** Asks the server about one mesh. Recent steps are kept, so that a second playing needs no request. */
export function createMeshClient(viewUrl: ViewerSource["viewUrl"], stepBytes: number) {
  const capacity = Math.min(MAX_KEPT_STEPS, Math.max(8, KEPT_STEP_BYTES / stepBytes));
  const steps = new Map<string, Promise<MeshStep>>();

  return {
    step(query: { step: number; variable?: string; deform?: string }): Promise<MeshStep> {
      if (query.variable === undefined && query.deform === undefined) return Promise.resolve({});
      const key = JSON.stringify([query.step, query.variable, query.deform]);
      const step = steps.get(key) ?? fetchPacket<MeshStep>(viewUrl("mesh-step", query));
      steps.delete(key);
      steps.set(key, step);
      step.catch(() => steps.delete(key));
      if (steps.size > capacity) steps.delete(steps.keys().next().value!);
      return step;
    },
    section: (query: Query) => fetchPacket<MeshSection>(viewUrl("mesh-section", query)),
    range: (variable: string) => api<{ range: Range | null }>(viewUrl("mesh-range", { variable })),
    probe: (query: Query) => api<MeshProbe>(viewUrl("mesh-probe", query)),
  };
}

export type MeshClient = ReturnType<typeof createMeshClient>;
