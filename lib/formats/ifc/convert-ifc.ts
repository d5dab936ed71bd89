import { writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import path from "node:path";
import { deflateSync } from "node:zlib";
import { IfcImporter } from "@thatopen/fragments";
import * as webIfc from "web-ifc";
import { AppError } from "@/lib/errors";
import type { TaskContext } from "@/lib/formats/tasks";
import { checkGeometry } from "./check-geometry";
import { type IfcFile, openIfc } from "./open-ifc";
import { referencesIn, type StepFile } from "./step-file";

const wasmFolder = path.dirname(createRequire(import.meta.url).resolve("web-ifc"));
const typeCodes: Record<string, unknown> = webIfc;

/** Writes a model's shapes in That Open's fragments format. Properties are left to the index. */
export async function convertIfc(
  { path, outputPath }: { path: string; outputPath: string },
  context: TaskContext,
): Promise<{ sizeBytes: number }> {
  const ifc = await openIfc(path);
  preferCartesianPlacements(ifc.step);
  checkGeometry(ifc);
  context.reportProgress(0.05);

  const fragments = await createImporter(ifc)
    .process({
      bytes: ifc.bytes,
      raw: true,
      // Shapes are the first half of the importer's scale, and nearly all of its work.
      progressCallback: (fraction) => context.reportProgress(0.05 + 0.9 * Math.min(1, fraction * 2)),
    })
    .catch((cause) => {
      throw new AppError("unreadable_file", "The shapes in this IFC file could not be built. Export it again.", {
        cause,
      });
    });
  const deflated = deflateSync(fragments);
  await writeFile(outputPath, deflated);
  return { sizeBytes: deflated.length };
}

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

function createImporter({ step, productTypes }: IfcFile): IfcImporter {
  const importer = new IfcImporter();
  importer.wasm = { path: wasmFolder + path.sep, absolute: true };
  importer.webIfcSettings = { COORDINATE_TO_ORIGIN: true, ALLOW_INCOMPATIBLE_SCHEMA_ALIASES: true };
  importer.doubleSidedMaterials = true;
  importer.replaceSiteElevation = false;
  importer.replaceStoreyElevation = false;
  importer.classes.abstract.clear();
  importer.relations.clear();

  // The importer's own list lacks many IFC4X3 types, such as signals.
  importer.classes.elements.clear();
  for (const type of step.idsByType.keys()) {
    const lineage = productTypes.get(type);
    if (lineage && isDrawn(lineage)) importer.classes.elements.add(Number(typeCodes[type]));
  }
  return importer;
}

function isDrawn(lineage: string[]): boolean {
  return !lineage.includes("IfcOpeningElement") && !lineage.includes("IfcVoidingFeature");
}
