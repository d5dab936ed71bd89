import type { IfcElement, IfcProperty, IfcPropertySet } from "@/lib/contract/ifc";
import { AppError } from "@/lib/errors";
import { type ElementFilter, findElements } from "./ifc-index";
import { ALIGNMENT_NOTE, readSolids, SHAPE_NOTE } from "./solids";

const MAX_RESULT_CHARACTERS = 20_000;
const MAX_VALUE_CHARACTERS = 1000;
const MAX_TOTALS = 100;

/** `solidsPath` is missing when the model's shapes could not be built. */
type Files = { indexPath: string; solidsPath?: string };

const readShapes = async ({ solidsPath }: Files) => (solidsPath ? await readSolids(solidsPath) : undefined);

export async function describeIfcElement({ globalId, ...files }: Files & { globalId: string }) {
  const { indexPath } = files;
  const [element] = findElements(indexPath, { globalId });
  if (!element) {
    throw new AppError(
      "invalid_request",
      `No element of this model has the GlobalId "${globalId}". Find one with \`type\` or \`search\`.`,
    );
  }
  const { id, parentId: _, sets, typeSets, ...attributes } = element;
  const room = { characters: MAX_RESULT_CHARACTERS };
  const quantitySets = tabulate(sets.filter(isQuantities), room);
  const propertySets = tabulate(
    sets.filter((set) => !isQuantities(set)),
    room,
  );
  const typePropertySets = tabulate(typeSets, room);
  const units = [...typeSets, ...sets].flatMap((set) => set.properties.filter(({ unit }) => unit)).slice(0, 300);
  const solids = await readShapes(files);
  const shape = solids?.shapeOf.get(id);
  return {
    stepId: id,
    ...attributes,
    shape: shape && { unit: "m", min: shape.min, max: shape.max, area: shape.area, volume: shape.volume },
    propertySets,
    quantitySets,
    typePropertySets,
    unitsByName: Object.fromEntries(units.map(({ name, unit }) => [name, unit])),
    notes: shape && solids?.followsAlignment ? [ALIGNMENT_NOTE] : undefined,
    truncated: room.characters < 0 || undefined,
  };
}

type ListRequest = Pick<ElementFilter, "type" | "storey"> & Files & { search?: string; offset?: number };

/** One page of the matching elements, with the totals of all of them: a model cannot be trusted to add up pages. */
export async function listIfcElements({ type, storey, search, offset = 0, ...files }: ListRequest) {
  const shapeOf = (await readShapes(files))?.shapeOf;
  const fromShapes = { volumeM3: 0, surfaceAreaM2: 0, elements: 0, notClosed: 0 };
  const elements = [];
  const totals = new Map<string, { set: string; name: string; unit?: string; sum: number; elements: number }>();
  const room = { characters: MAX_RESULT_CHARACTERS };
  let matches = 0;

  for (const element of findElements(files.indexPath, { type, storey })) {
    if (search && !mentions(element, search)) continue;
    const sets = quantitiesOf(element);
    const shape = shapeOf?.get(element.id);
    if (shape) {
      fromShapes.volumeM3 += shape.volume ?? 0;
      fromShapes.surfaceAreaM2 += shape.area;
      fromShapes.elements++;
      if (shape.volume === null) fromShapes.notClosed++;
    }
    for (const set of sets) {
      for (const { name, unit, value } of set.properties) {
        if (typeof value !== "number") continue;
        const key = JSON.stringify([set.name, name, unit]);
        const total = totals.get(key) ?? { set: set.name, name, unit, sum: 0, elements: 0 };
        totals.set(key, { ...total, sum: total.sum + value, elements: total.elements + 1 });
      }
    }
    if (matches++ < offset || room.characters < 0) continue;
    const { globalId, name, longName, storey } = element;
    const quantities = tabulate(sets, { characters: MAX_RESULT_CHARACTERS / 4 });
    const row = {
      globalId,
      type: element.type,
      name,
      longName: longName ?? undefined,
      storey,
      volumeM3: shape?.volume,
      quantities,
    };
    room.characters -= JSON.stringify(row).length;
    elements.push(row);
  }

  const nextOffset = offset + elements.length;
  const isPartial = totals.values().some((total) => total.elements < matches);
  const notes = [
    isPartial &&
      `Each of \`totals\` adds up only the elements for which the exporter wrote it, not all ${matches}. Prefer \`fromShapes\`.`,
    !shapeOf && "The shapes of this model could not be built, so nothing is measured from them.",
    shapeOf &&
      fromShapes.elements < matches &&
      `${matches - fromShapes.elements} of the ${matches} have no shape of their own, and are not in \`fromShapes\`.`,
    fromShapes.notClosed > 0 && `${fromShapes.notClosed} of the shapes are not closed, so the volume leaves them out.`,
    fromShapes.elements > 0 && SHAPE_NOTE,
  ];
  return {
    matches,
    fromShapes: fromShapes.elements > 0 ? fromShapes : undefined,
    notes: notes.filter((note) => typeof note === "string"),
    totals: [...totals.values()].sort((a, b) => b.elements - a.elements).slice(0, MAX_TOTALS),
    elements,
    nextOffset: nextOffset < matches ? nextOffset : undefined,
  };
}

const isQuantities = (set: IfcPropertySet) => set.kind === "quantities";

/** Many exports have no quantity sets, and keep lengths, areas and volumes among the properties. */
function quantitiesOf({ sets }: IfcElement): IfcPropertySet[] {
  if (sets.some(isQuantities)) return sets.filter(isQuantities);
  return sets
    .map((set) => ({ ...set, properties: set.properties.filter(({ dimension }) => dimension) }))
    .filter(({ properties }) => properties.length > 0);
}

function mentions({ name, longName, description, tag, typeName, materials }: IfcElement, search: string): boolean {
  return [name, longName, description, tag, typeName, ...materials].some((text) =>
    text?.toLowerCase().includes(search.toLowerCase()),
  );
}

/** `{ set: { property: value } }`, for as long as there is room. Sets of one name are merged. */
function tabulate(sets: IfcPropertySet[], room: { characters: number }) {
  const tables = new Map<string, [string, IfcProperty["value"]][]>();
  for (const set of sets) {
    const rows = tables.get(set.name) ?? [];
    for (const { name, value } of set.properties) {
      const kept = typeof value === "string" ? value.slice(0, MAX_VALUE_CHARACTERS) : value;
      room.characters -= name.length + JSON.stringify(kept).length;
      if (room.characters >= 0) rows.push([name, kept]);
    }
    if (rows.length > 0) tables.set(set.name, rows);
  }
  return Object.fromEntries([...tables].map(([name, rows]) => [name, Object.fromEntries(rows)]));
}
