import { drawnFormatOf } from "@/lib/contract/formats";
import type { Inspector } from "../inspector";
import { meshFileOf } from "./mesh-surface";

export const meshInspector: Inspector = {
  accepts: (artifact) => drawnFormatOf(artifact) === "mesh",
  inspect: async (artifact, selectors, { services, signal }) =>
    services.workers.run("inspectMesh", { ...selectors, ...(await meshFileOf(services, artifact)) }, { signal }),
};
