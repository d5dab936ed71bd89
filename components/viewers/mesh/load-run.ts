import { api } from "@/lib/client/api";
import { viewerSourceOf } from "@/lib/client/viewer-host";
import type { MeshPicture, MeshSummary } from "@/lib/contract/mesh";
import { decodePacket } from "@/lib/formats/mesh/packet";
import { waitForView } from "../parts/wait-for-view";
import { createMeshClient, type MeshClient } from "./mesh-client";

export type Run = { id: string; fileName: string; surface: MeshPicture; client: MeshClient };

/** Loads another run with its positions in the frame of `beside`, so that one camera and one clip plane serve both. */
export async function loadRun(id: string, beside: MeshSummary): Promise<Run> {
  const { viewUrl } = viewerSourceOf(id);
  const { fileName } = await api("GET /api/artifacts/{id}/metadata", { params: { id } });
  const response = await waitForView(viewUrl("mesh"), {});
  const own = decodePacket<MeshPicture>(await response.arrayBuffer());
  const client = createMeshClient(viewUrl, own);

  const ratio = own.summary.size / beside.size;
  const shifts = own.summary.origin.map((value, axis) => (value - beside.origin[axis]!) / beside.size);
  const place = (positions: Float32Array) => positions.map((value, at) => value * ratio + shifts[at % 3]!);
  return {
    id,
    fileName,
    surface: {
      ...own,
      positions: place(own.positions),
      summary: { ...own.summary, origin: beside.origin, size: beside.size },
    },
    client: {
      ...client,
      async step(query) {
        const step = await client.step(query);
        return { ...step, displacements: step.displacements?.map((value) => value * ratio) };
      },
      async section(query) {
        const section = await client.section({
          ...query,
          position: (Number(query.position) - shifts[Number(query.axis)]!) / ratio,
        });
        return { ...section, positions: place(section.positions) };
      },
    },
  };
}
