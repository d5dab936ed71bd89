import { drawnFormatOf } from "@/lib/contract/drawn-format";
import { meshFileOf } from "@/lib/previews/mesh-surface";
import type { Inspector } from "./inspector";

export const meshInspector: Inspector = {
  accepts: (artifact) => drawnFormatOf(artifact) === "mesh",
  inspect: async (artifact, selectors, { services, signal }) =>
    services.workers.run("inspectMesh", { ...selectors, ...(await meshFileOf(services, artifact)) }, { signal }),
};
