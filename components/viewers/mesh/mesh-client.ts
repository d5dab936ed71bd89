import { getJson, request } from "@/lib/client/api";
import type { ViewerSource, ViewQuery } from "@/lib/client/viewer-host";
import type { MeshPicture, MeshSection, MeshStep, StepQuery } from "@/lib/contract/mesh";
import { decodePacket } from "@/lib/formats/mesh/packet";

const KEPT_STEP_BYTES = 96 * 2 ** 20;
const MAX_KEPT_STEPS = 2000;

const keyOf = ({ step, variable, deform }: StepQuery) => JSON.stringify([step, variable, deform]);

async function fetchPacket<Packet>(url: string): Promise<Packet> {
  const response = await request(url);
  return decodePacket(await response.arrayBuffer());
}

/**
 * Asks the server about one mesh, or about its difference from the run `minus`. Recent steps are kept, so that a second
 * playing needs no request.
 */
export function createMeshClient(viewUrl: ViewerSource["viewUrl"], picture: MeshPicture, minus?: string) {
  const { positions, nodes, owners, firstStep, values, range, displacements } = picture;
  // A step holds a displacement for each point, and a value for each point or face.
  const stepBytes = positions.byteLength + Math.max(nodes.byteLength, owners.byteLength);
  const capacity = Math.min(MAX_KEPT_STEPS, Math.max(8, KEPT_STEP_BYTES / stepBytes));
  const steps = new Map<string, Promise<MeshStep>>();
  if (!minus) steps.set(keyOf(firstStep), Promise.resolve({ values, range, displacements }));

  return {
    minus,
    step(query: StepQuery): Promise<MeshStep> {
      if (query.variable === undefined && query.deform === undefined) return Promise.resolve({});
      const key = keyOf(query);
      const step = steps.get(key) ?? fetchPacket<MeshStep>(viewUrl("mesh-step", { ...query, minus }));
      steps.delete(key);
      steps.set(key, step);
      step.catch(() => steps.delete(key));
      if (steps.size > capacity) steps.delete(steps.keys().next().value!);
      return step;
    },
    section: (query: ViewQuery<"mesh-section">) =>
      fetchPacket<MeshSection>(viewUrl("mesh-section", { ...query, minus })),
    range: (variable: string) => getJson(viewUrl("mesh-range", { variable, minus })),
    probe: (query: ViewQuery<"mesh-probe">) => getJson(viewUrl("mesh-probe", { ...query, minus })),
    line: (query: ViewQuery<"mesh-line">) => getJson(viewUrl("mesh-line", { ...query, minus })),
  };
}

export type MeshClient = ReturnType<typeof createMeshClient>;
