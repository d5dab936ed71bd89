import type { IfcElement, IfcProperty, IfcPropertySet } from "@/lib/contract/ifc";
import { AppError } from "@/lib/errors";
import { type ElementFilter, findElements } from "./ifc-index";

const MAX_RESULT_CHARACTERS = 20_000;
const MAX_VALUE_CHARACTERS = 1000;
const MAX_TOTALS = 100;

export function describeIfcElement({ indexPath, globalId }: { indexPath: string; globalId: string }) {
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
  return {
    stepId: id,
    ...attributes,
    propertySets,
    quantitySets,
    typePropertySets,
    unitsByName: Object.fromEntries(units.map(({ name, unit }) => [name, unit])),
    truncated: room.characters < 0 || undefined,
  };
}

type ListRequest = Pick<ElementFilter, "type" | "storey"> & { indexPath: string; search?: string; offset?: number };

/** One page of the matching elements, with the totals of all of them: a model cannot be trusted to add up pages. */
export function listIfcElements({ indexPath, type, storey, search, offset = 0 }: ListRequest) {
  const elements = [];
  const totals = new Map<string, { set: string; name: string; unit?: string; sum: number; elements: number }>();
  const room = { characters: MAX_RESULT_CHARACTERS };
  let matches = 0;

  for (const element of findElements(indexPath, { type, storey })) {
    if (search && !mentions(element, search)) continue;
    const sets = quantitiesOf(element);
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
    const row = { globalId, type: element.type, name, longName: longName ?? undefined, storey, quantities };
    room.characters -= JSON.stringify(row).length;
    elements.push(row);
  }

  const nextOffset = offset + elements.length;
  return {
    matches,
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
