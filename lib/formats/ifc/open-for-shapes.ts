import { createRequire } from "node:module";
import path from "node:path";
import { AppError } from "@/lib/errors";
import { checkGeometry } from "./check-geometry";
import { type IfcFile, openIfc } from "./open-ifc";
import { referencesIn, type StepFile } from "./step-file";

export const wasmFolder = path.dirname(createRequire(import.meta.url).resolve("web-ifc")) + path.sep;

/**
 * web-ifc turns the axes of a linear placement by the curve's own direction, which swings a bridge's girders away from
 * its deck. Most such placements also give their result in plain coordinates.
 */
function preferCartesianPlacements(step: StepFile) {
  for (const { id, attributes } of step.all("IFCLINEARPLACEMENT")) {
    const [parent] = referencesIn(attributes[0]);
    const [position] = referencesIn(attributes[2]);
    if (position === undefined || step.typeOf(position) !== "IFCAXIS2PLACEMENT3D") continue;
    step.overwrite(id, `IFCLOCALPLACEMENT(${parent === undefined ? "$" : `#${parent}`},#${position})`);
  }
}

/** Opens a model whose bytes can be handed to web-ifc. */
export async function openForShapes(path: string): Promise<IfcFile> {
  const ifc = await openIfc(path);
  preferCartesianPlacements(ifc.step);
  checkGeometry(ifc);
  return ifc;
}

/** The file's kinds of product, in upper case, without those that are holes. */
export function drawnTypesOf({ step, productTypes }: IfcFile): string[] {
  return [...step.idsByType.keys()].filter((type) => {
    const lineage = productTypes.get(type);
    return lineage && !lineage.includes("IfcOpeningElement") && !lineage.includes("IfcVoidingFeature");
  });
}

export const unbuildable = (cause: unknown) =>
  new AppError("unreadable_file", "The shapes in this IFC file could not be built. Export it again.", { cause });
