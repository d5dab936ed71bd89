import { defineInspector } from "../inspector";
import { label, offset, search } from "../selectors";
import { openIfcIndex } from "./renditions";

export const ifcInspector = defineInspector({
  selectors: {
    offset,
    search,
    globalId: label.describe("IFC: adds this element with its properties and quantities."),
    type: label.describe('IFC: lists the elements of a class, such as "IfcWall", with quantities and their totals.'),
    storey: label.describe("IFC: lists the elements of the storey with this name."),
  },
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
});
