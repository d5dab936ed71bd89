import { numberOf, referencesIn, type StepFile, stringOrNull } from "./step-file";

/** Each map is keyed by the id of the object that the relation describes. */
export type Relations = {
  parents: Map<number, number>;
  types: Map<number, number>;
  materials: Map<number, number>;
  sets: Map<number, number[]>;
};

/** The relation, and where it keeps the parent and the children. The first that names a child places it. */
const parentRelations = [
  ["IFCRELAGGREGATES", 4, 5],
  ["IFCRELCONTAINEDINSPATIALSTRUCTURE", 5, 4],
  ["IFCRELNESTS", 4, 5],
  ["IFCRELVOIDSELEMENT", 4, 5],
  ["IFCRELPROJECTSELEMENT", 4, 5],
  ["IFCRELADHERESTOELEMENT", 4, 5],
  ["IFCRELCONNECTSPORTTOELEMENT", 5, 4],
  ["IFCRELREFERENCEDINSPATIALSTRUCTURE", 5, 4],
] as const;

/** Real models nest about six deep. */
const MAX_TREE_DEPTH = 64;

export function readRelations(step: StepFile, isProduct: (id: number) => boolean): Relations {
  function* pairs(type: string, relating: number, related: number) {
    for (const { attributes } of step.all(type)) {
      // Only property sets come several at a time, and few.
      const targets = referencesIn(attributes[relating]).slice(0, 100);
      for (const id of referencesIn(attributes[related])) for (const target of targets) yield [id, target] as const;
    }
  }

  const parents = new Map<number, number>();
  for (const [type, relating, related] of parentRelations) {
    for (const [child, parent] of pairs(type, relating, related)) {
      if (!parents.has(child) && isProduct(parent)) parents.set(child, parent);
    }
  }
  for (const id of parents.keys()) if (isLoopedOrTooDeep(parents, id)) parents.delete(id);

  const sets = new Map<number, number[]>();
  for (const [id, set] of pairs("IFCRELDEFINESBYPROPERTIES", 5, 4)) {
    const own = sets.get(id) ?? [];
    if (own.push(set) === 1) sets.set(id, own);
  }
  return {
    parents,
    sets,
    types: new Map(pairs("IFCRELDEFINESBYTYPE", 5, 4)),
    materials: new Map(pairs("IFCRELASSOCIATESMATERIAL", 5, 4)),
  };
}

function isLoopedOrTooDeep(parents: Map<number, number>, id: number): boolean {
  let ancestor = parents.get(id);
  for (let depth = 0; ancestor !== undefined && depth < MAX_TREE_DEPTH; depth++) ancestor = parents.get(ancestor);
  return ancestor !== undefined;
}

/** The materials of a list or of a set of layers, profiles or constituents. A layer comes with its thickness. */
export function readMaterials(step: StepFile, id: number, lengthSymbol = ""): string[] {
  const names = new Set<string>();
  const visited = new Set([id]);
  for (const next of visited) {
    const entity = step.typeOf(next)?.startsWith("IFCMATERIAL") ? step.entity(next) : undefined;
    if (!entity) continue;
    if (entity.type === "IFCMATERIAL") names.add(stringOrNull(entity.attributes[0]) ?? "");
    else if (entity.type === "IFCMATERIALLAYER") {
      const name = stringOrNull(step.follow(entity.attributes[0])[0]?.attributes[0]) ?? "Unnamed layer";
      const thickness = Number(numberOf(entity.attributes[1])?.toPrecision(6) ?? 0);
      names.add(thickness ? `${name} (${`${thickness} ${lengthSymbol}`.trim()})` : name);
    } else for (const member of referencesIn(entity.attributes)) visited.add(member);
  }
  names.delete("");
  return [...names];
}
