import { writeFile } from "node:fs/promises";
import { deflateSync } from "node:zlib";
import { IfcImporter } from "@thatopen/fragments";
import * as webIfc from "web-ifc";
import type { TaskContext } from "@/lib/formats/tasks";
import { drawnTypesOf, openForShapes, unbuildable, wasmFolder } from "./open-for-shapes";
import type { IfcFile } from "./open-ifc";

const typeCodes: Record<string, unknown> = webIfc;

/** Writes a model's shapes in That Open's fragments format. Properties are left to the index. */
export async function convertIfc(
  { path, outputPath }: { path: string; outputPath: string },
  context: TaskContext,
): Promise<{ sizeBytes: number }> {
  const ifc = await openForShapes(path);
  context.reportProgress(0.05);

  const fragments = await createImporter(ifc)
    .process({
      bytes: ifc.bytes,
      raw: true,
      // Shapes are the first half of the importer's scale, and nearly all of its work.
      progressCallback: (fraction) => context.reportProgress(0.05 + 0.9 * Math.min(1, fraction * 2)),
    })
    .catch((cause) => {
      throw unbuildable(cause);
    });
  const deflated = deflateSync(fragments);
  await writeFile(outputPath, deflated);
  return { sizeBytes: deflated.length };
}

function createImporter(ifc: IfcFile): IfcImporter {
  const importer = new IfcImporter();
  importer.wasm = { path: wasmFolder, absolute: true };
  importer.webIfcSettings = { COORDINATE_TO_ORIGIN: true, ALLOW_INCOMPATIBLE_SCHEMA_ALIASES: true };
  importer.doubleSidedMaterials = true;
  importer.replaceSiteElevation = false;
  importer.replaceStoreyElevation = false;
  importer.classes.abstract.clear();
  importer.relations.clear();

  // The importer's own list lacks many IFC4X3 types, such as signals.
  importer.classes.elements.clear();
  for (const type of drawnTypesOf(ifc)) importer.classes.elements.add(Number(typeCodes[type]));
  return importer;
}
