import { writeFile } from "node:fs/promises";
import { deflateSync } from "node:zlib";
import { IfcImporter } from "@thatopen/fragments";
import { IfcAPI } from "web-ifc";
import type { TaskContext } from "@/lib/formats/tasks";
import { drawnTypesOf, openForShapes, unbuildable } from "./open-for-shapes";
import { type StepFile, stringOrNull } from "./step-file";

const SMALL_FILE_BYTES = 2 ** 20;

/** Writes a model's shapes in That Open's fragments format. Properties are left to the index. */
export async function convertIfc(
  { path, outputPath }: { path: string; outputPath: string },
  context: TaskContext,
): Promise<{ sizeBytes: number }> {
  const { ifc, api, model } = await openForShapes(path, { COORDINATE_TO_ORIGIN: true });
  context.reportProgress(0.05);

  const types = drawnTypesOf(ifc).filter((type) => type !== "IFCGRID");
  const typeCodes = new Map(types.map((type) => [type, api.GetTypeCodeFromName(type)]));
  using _ = lendModel(api, model, ifc.step, typeCodes);
  const fragments = await createImporter(typeCodes.values(), ifc.bytes.length)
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

/**
 * The importer takes no open model: it would start web-ifc three times and parse the file twice. Until this is disposed,
 * each instance that it makes is `api`, and has only the drawn products, each with its GlobalId alone. So it never
 * needs web-ifc's classes of entities, which the build leaves out.
 */
function lendModel(api: IfcAPI, model: number, step: StepFile, typeCodes: Map<string, number>): Disposable {
  const types = [...typeCodes].map(([typeName, typeID]) => ({ typeName, typeID }));
  const { prototype } = IfcAPI;
  const own = Object.getOwnPropertyDescriptors(prototype);
  const idsWithType = api.GetLineIDsWithType.bind(api);
  Object.assign(prototype, {
    async Init() {
      Object.assign(this, api);
    },
    OpenModel: () => model,
    GetAllTypesOfModel: () => types,
    GetLineIDsWithType: (_, type) => idsWithType(model, types.some(({ typeID }) => typeID === type) ? type : 0),
    GetLine(_, id) {
      const { type, attributes } = step.entity(id)!;
      return {
        expressID: id,
        type: typeCodes.get(type),
        GlobalId: { type: 1, value: stringOrNull(attributes[0]) ?? "" },
      };
    },
    Dispose() {},
  } satisfies Partial<IfcAPI>);
  return { [Symbol.dispose]: () => void Object.defineProperties(prototype, own) };
}

function createImporter(typeCodes: Iterable<number>, fileBytes: number): IfcImporter {
  const importer = new IfcImporter();
  // Above 1, no faces are grouped into smooth surfaces, which takes quadratic time and which the viewer does not use.
  importer.geometryProcessSettings.faceThreshold = 2;
  // Merging triangles into flat faces can halve the download, which for a small model is not worth the time.
  if (fileBytes < SMALL_FILE_BYTES) importer.geometryProcessSettings.threshold = 0;
  importer.doubleSidedMaterials = true;
  importer.replaceSiteElevation = false;
  importer.replaceStoreyElevation = false;
  importer.classes.abstract.clear();
  importer.relations.clear();

  // The importer's own list lacks many IFC4X3 types, such as signals.
  importer.classes.elements.clear();
  for (const code of typeCodes) importer.classes.elements.add(code);
  return importer;
}
