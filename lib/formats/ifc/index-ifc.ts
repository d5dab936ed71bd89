import { DatabaseSync } from "node:sqlite";
import type { IfcSummary } from "@/lib/contract/ifc";
import type { TaskContext } from "@/lib/formats/tasks";
import { indexTables } from "./ifc-index";
import { type IfcFile, openIfc } from "./open-ifc";
import { readPropertySet } from "./read-property-set";
import { readMaterials, readRelations } from "./read-relations";
import { type ProjectUnits, readProjectUnits, summariseUnits } from "./read-units";
import { numberOf, referencesIn, type StepEntity, type StepFile, stringOrNull } from "./step-file";
import type { StepValue } from "./step-scanner";

const MAX_LISTED_STOREYS = 500;

/** Writes a model's products and properties to a SQLite file, from which any one is read without parsing it again. */
export async function indexIfc(
  { path, outputPath, encoding }: { path: string; outputPath: string; encoding?: string },
  context: TaskContext,
): Promise<IfcSummary> {
  const ifc = await openIfc(path, encoding);
  context.reportProgress(0.4);
  const [project] = ifc.step.all("IFCPROJECT", "IFCPROJECTLIBRARY");
  const units = readProjectUnits(ifc.step, project);

  const database = new DatabaseSync(outputPath);
  try {
    database.exec(`PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN; ${indexTables}`);
    const setIds = writeProducts(database, ifc, units);
    context.reportProgress(0.6);

    const insertSet = database.prepare("INSERT INTO sets VALUES (?, ?)");
    for (const id of setIds) {
      const entity = ifc.step.entity(id);
      const set = entity && readPropertySet(ifc.step, units, entity);
      if (set) insertSet.run(id, JSON.stringify(set));
    }
    const insertType = database.prepare("INSERT INTO lineage VALUES (?, ?)");
    for (const type of ifc.step.idsByType.keys()) {
      const lineage = ifc.productTypes.get(type) ?? [];
      for (const supertype of lineage) insertType.run(lineage[0] ?? type, supertype);
    }
    database.exec("COMMIT");
  } finally {
    database.close();
  }
  return summarise(ifc, project, units);
}

/** Returns the ids of the property sets that the products use. */
function writeProducts(database: DatabaseSync, { step, productTypes }: IfcFile, units: ProjectUnits): Set<number> {
  const lineageOf = (id: number) => productTypes.get(step.typeOf(id) ?? "") ?? [];
  const relations = readRelations(step, (id) => productTypes.has(step.typeOf(id) ?? ""));
  const nearest = (id: number, matches: (lineage: string[]) => boolean) => {
    let ancestor = relations.parents.get(id);
    while (ancestor !== undefined && !matches(lineageOf(ancestor))) ancestor = relations.parents.get(ancestor);
    return ancestor ?? null;
  };

  const setIds = new Set<number>();
  const insert = database.prepare("INSERT INTO products VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)");
  for (const { id, attributes } of step.all(...productTypes.keys())) {
    const lineage = lineageOf(id);
    const type = step.entity(relations.types.get(id) ?? -1);
    const material = relations.materials.get(id) ?? relations.materials.get(type?.id ?? -1);
    const details = {
      description: stringOrNull(attributes[3]),
      longName: isSpatial(lineage) ? stringOrNull(attributes[7]) : null,
      tag: lineage.includes("IfcElement") ? stringOrNull(attributes[7]) : null,
      typeName: stringOrNull(type?.attributes[2]) ?? stringOrNull(attributes[4]),
      materials: material === undefined ? [] : readMaterials(step, material, units.get("LENGTHUNIT")?.symbol),
      sets: relations.sets.get(id) ?? [],
      typeSets: referencesIn(type?.attributes[5]),
    };
    for (const set of [...details.sets, ...details.typeSets]) setIds.add(set);
    insert.run(
      id,
      stringOrNull(attributes[0]) ?? "",
      lineage[0] ?? "",
      stringOrNull(attributes[2]),
      relations.parents.get(id) ?? null,
      nearest(id, isSpatial),
      nearest(id, ([name]) => name === "IfcBuildingStorey"),
      Number(hasBody(step, attributes[6])),
      JSON.stringify(details),
    );
  }
  return setIds;
}

function hasBody(step: StepFile, shape: StepValue | undefined): boolean {
  const representations = step.follow(step.follow(shape)[0]?.attributes[2]);
  return representations.some(({ attributes }) => attributes[1] === "Body");
}

function isSpatial(lineage: string[]): boolean {
  return lineage.includes("IfcSpatialElement") || lineage.includes("IfcSpatialStructureElement");
}

function summarise(ifc: IfcFile, project: StepEntity | undefined, units: ProjectUnits): IfcSummary {
  const { step, schema, productTypes } = ifc;
  const counts = [...step.idsByType]
    .flatMap(([type, ids]) => (productTypes.get(type) ?? []).slice(0, 1).map((name) => [name, ids.length] as const))
    .sort((a, b) => b[1] - a[1]);
  const storeys = [...step.all("IFCBUILDINGSTOREY")].map(({ attributes }) => ({
    name: stringOrNull(attributes[2]),
    elevation: numberOf(attributes[9]),
    globalId: stringOrNull(attributes[0]) ?? "",
  }));
  return {
    schema,
    project: stringOrNull(project?.attributes[2]),
    application: stringOrNull(step.header.get("FILE_NAME")?.[5]),
    products: counts.reduce((sum, [, count]) => sum + count, 0),
    productsByType: Object.fromEntries(counts),
    storeys: storeys.sort((a, b) => (a.elevation ?? 0) - (b.elevation ?? 0)).slice(0, MAX_LISTED_STOREYS),
    units: summariseUnits(units),
    mapConversion: readMapConversion(step),
  };
}

function readMapConversion(step: StepFile): IfcSummary["mapConversion"] {
  const [conversion] = step.all("IFCMAPCONVERSION", "IFCMAPCONVERSIONSCALED");
  if (!conversion) return undefined;
  const [, target, eastings, northings, height] = conversion.attributes;
  return {
    crs: stringOrNull(step.follow(target)[0]?.attributes[0]),
    eastings: numberOf(eastings),
    northings: numberOf(northings),
    height: numberOf(height),
  };
}
