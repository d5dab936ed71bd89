import { isAppError } from "@/lib/errors";
import { defineInspector } from "../inspector";
import { label, offset, search } from "../selectors";
import { openIfcIndex, openIfcSolids } from "./renditions";

/** A model's properties can be read even when its shapes are damaged or too many. */
function doWithout(error: unknown) {
  if (!isAppError(error) || !["unreadable_file", "limit_exceeded"].includes(error.code)) throw error;
  return undefined;
}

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
    const filter = { type: type || undefined, storey: storey || undefined, search };
    const isList = Object.values(filter).some(Boolean);
    const files = {
      indexPath,
      solidsPath: isList || globalId ? await openIfcSolids(services, artifact).catch(doWithout) : undefined,
    };
    const found = globalId ? await workers.run("describeIfcElement", { ...files, globalId }, { signal }) : undefined;
    const list = isList ? await workers.run("listIfcElements", { ...files, ...filter, offset }, { signal }) : undefined;
    const notes = [found, list].flatMap((answer) => answer?.notes ?? []);
    const element = found && { ...found, notes: undefined };
    return { format: "ifc", ...summary, element, ...list, notes: notes.length > 0 ? notes : undefined };
  },
});
