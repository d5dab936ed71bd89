import { api, request } from "@/lib/client/api";
import type { ViewerSource } from "@/lib/client/viewer-host";
import type { MeshPicture, MeshProbe, MeshSection, MeshStep, Range, StepQuery } from "@/lib/contract/mesh";
import { decodePacket } from "@/lib/formats/mesh/packet";

type Query = NonNullable<Parameters<ViewerSource["viewUrl"]>[1]>;

const KEPT_STEP_BYTES = 96 * 2 ** 20;
const MAX_KEPT_STEPS = 2000;

const keyOf = ({ step, variable, deform }: StepQuery) => JSON.stringify([step, variable, deform]);

async function fetchPacket<Packet>(url: string): Promise<Packet> {
  const response = await request(url);
  return decodePacket(await response.arrayBuffer());
}

/** Asks the server about one mesh. Recent steps are kept, so that a second playing needs no request. */
export function createMeshClient(viewUrl: ViewerSource["viewUrl"], picture: MeshPicture) {
  const { positions, nodes, owners, firstStep, values, range, displacements } = picture;
  // A step holds a displacement for each point, and a value for each point or face.
  const stepBytes = positions.byteLength + Math.max(nodes.byteLength, owners.byteLength);
  const capacity = Math.min(MAX_KEPT_STEPS, Math.max(8, KEPT_STEP_BYTES / stepBytes));
  const steps = new Map<string, Promise<MeshStep>>();
  steps.set(keyOf(firstStep), Promise.resolve({ values, range, displacements }));

  return {
    step(query: StepQuery): Promise<MeshStep> {
      if (query.variable === undefined && query.deform === undefined) return Promise.resolve({});
      const key = keyOf(query);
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
