import type { LoaderSettings } from "web-ifc";
import { AppError } from "@/lib/errors";
import { checkGeometry } from "./check-geometry";
import { type IfcFile, openIfc } from "./open-ifc";
import { startWebIfc } from "./start-web-ifc";
import { referencesIn, type StepFile } from "./step-file";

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

/** Checks a model and opens it in a new instance of web-ifc. */
export async function openForShapes(path: string, settings: LoaderSettings) {
  const [api, ifc] = await Promise.all([startWebIfc(), openIfc(path)]);
  preferCartesianPlacements(ifc.step);
  checkGeometry(ifc);
  try {
    // web-ifc sets its tape aside in pieces of this size, by default 64 MiB however small the file is.
    const TAPE_SIZE = Math.min(2 ** 26, 2 ** 20 + 2 * ifc.bytes.length);
    return {
      ifc,
      api,
      model: api.OpenModel(ifc.bytes, { ALLOW_INCOMPATIBLE_SCHEMA_ALIASES: true, TAPE_SIZE, ...settings }),
    };
  } catch (cause) {
    throw unbuildable(cause);
  }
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
