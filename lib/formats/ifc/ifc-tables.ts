import type { IfcElement, IfcProperty, IfcValue } from "@/lib/contract/ifc";
import { ifcTableColumns } from "@/lib/contract/ifc-tables";
import { writeParquet } from "../sql/write-parquet";
import { findElements, listIfcProducts } from "./ifc-index";
import { ALIGNMENT_NOTE, readSolids, SHAPE_NOTE } from "./solids";

type Cell = string | number | null | undefined;

/** Each property once: the element's own, and those of its type that it does not override. */
export function propertiesOf({ sets, typeSets, longName }: IfcElement) {
  const found = new Map<string, IfcProperty & { set: string }>();
  for (const { name: set, properties } of [...typeSets, ...sets]) {
    for (const property of properties) found.set(JSON.stringify([set, property.name]), { ...property, set });
  }
  // A room's name is usually its number, and this is what people call it.
  if (longName) found.set("", { set: "Attributes", name: "LongName", value: longName });
  return found;
}

export const formatValue = (value: IfcValue): string | null =>
  Array.isArray(value) ? value.map(formatValue).join(", ") : value === null || value === "" ? null : String(value);

/** Without the thicknesses of layers, so that a take-off can group by it. */
const materialOf = ({ materials }: IfcElement) =>
  [...new Set(materials.map((name) => name.replace(/ \([\d.e-]+( \S+)?\)$/, "")))].join("; ") || null;

function writeRows(outputPath: string, table: keyof typeof ifcTableColumns, rows: Iterable<Cell[]>) {
  const columns = ifcTableColumns[table].map((column) => ({ ...column, values: [] as Cell[] }));
  for (const row of rows) for (const [at, { values }] of columns.entries()) values.push(row[at]);
  return writeParquet(outputPath, columns);
}

export async function writeIfcElements(input: { indexPath: string; solidsPath: string; outputPath: string }) {
  const { shapeOf, followsAlignment } = await readSolids(input.solidsPath);
  const globalIds = new Map<number | null, string>();
  const rows = Array.from(findElements(input.indexPath, {}), (element) => {
    const { id, globalId, type, name, typeName, storey, parentId } = element;
    const { min = [null, null, null], max = min, area, volume } = shapeOf.get(id) ?? {};
    globalIds.set(id, globalId);
    return () => [
      globalId,
      type,
      name,
      typeName,
      storey,
      materialOf(element),
      globalIds.get(parentId),
      ...min,
      ...max,
      area,
      volume,
    ];
  });
  await writeRows(
    input.outputPath,
    "elements",
    rows.values().map((row) => row()),
  );

  const products = listIfcProducts(input);
  const open = [...shapeOf.values()].filter(({ volume }) => volume === null).length;
  const unbuilt = products.filter(({ id, hasBody }) => hasBody && !shapeOf.has(id)).length;
  const hasPlaces = products.some(({ id, isSpatial }) => isSpatial && shapeOf.get(id)?.volume);
  const notes = [
    SHAPE_NOTE,
    followsAlignment && ALIGNMENT_NOTE,
    open > 0 &&
      `${open} of the ${shapeOf.size} shapes are not closed, so their volume is null and a sum leaves them out.`,
    unbuilt > 0 && `${unbuilt} elements have a shape that could not be built, and so no measures.`,
    hasPlaces && "Rooms (IfcSpace) and the site have volumes too. Leave them out of a take-off.",
  ];
  return { notes: notes.filter((note) => note !== false) };
}

export async function writeIfcProperties({ indexPath, outputPath }: { indexPath: string; outputPath: string }) {
  const rows = findElements(indexPath, {}).flatMap((element) =>
    Array.from(propertiesOf(element).values(), ({ set, name, value, unit }) => {
      return [element.globalId, set, name, formatValue(value), typeof value === "number" ? value : null, unit];
    }),
  );
  await writeRows(outputPath, "properties", rows);
  return { notes: [] as string[] };
}
