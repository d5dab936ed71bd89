import { drawnFormatOf } from "@/lib/contract/formats";
import type { Inspector } from "../inspector";
import { openIfcIndex } from "./renditions";

export const ifcInspector: Inspector = {
  accepts: (artifact) => drawnFormatOf(artifact) === "ifc",
  async inspect(artifact, { globalId, type, storey, search, offset }, { services, signal }) {
    const { workers } = services;
    const { summary, indexPath } = await openIfcIndex(services, artifact);
    const element = globalId ? await workers.run("describeIfcElement", { indexPath, globalId }, { signal }) : undefined;
    const filter = { type: type || undefined, storey: storey || undefined, search };
    const list = Object.values(filter).some(Boolean)
      ? await workers.run("listIfcElements", { indexPath, ...filter, offset }, { signal })
      : undefined;
    return { format: "ifc", ...summary, element, ...list };
  },
};
