import { faceKinds, variableLocations } from "@/lib/contract/mesh";
import { measureSurfaces } from "./measure-surfaces";
import type { Mesh } from "./mesh";
import { extremesOf, type Model, rangeOf, readAll } from "./model";
import { createRegion } from "./regions";
import { facesOf, shapeOf } from "./shapes";

const MAX_LISTED = 300;
const MAX_ARRAY_RANGES = 200;

/** Shortens long lists, and says which. */
function createLister(offset: number) {
  const more: Record<string, number> = {};
  function list<Item>(name: string, items: Item[]): Item[] {
    if (items.length <= MAX_LISTED) return items;
    more[name] = items.length;
    return items.slice(offset, offset + MAX_LISTED);
  }
  const note = () =>
    Object.keys(more).length > 0
      ? { fullLengths: more, note: `Long lists show ${MAX_LISTED} entries from \`offset\` ${offset}.` }
      : undefined;
  return { list, note };
}

function countTriangles(mesh: Mesh): number {
  const geometry = mesh.geometry();
  let triangles = 0;
  for (let element = 0; element < mesh.elementCount; element++) {
    if (shapeOf(geometry, element).dimension !== 2) continue;
    for (const { kind, nodes } of facesOf(geometry, element)) {
      triangles += Math.max(0, kind === faceKinds.centred ? nodes.length - 1 : nodes.length - 2);
    }
  }
  return triangles;
}

export function describeExodus(model: Model, offset: number) {
  const { list, note } = createLister(offset);
  const byLocation = (name: string, variables: { name: string; location: string }[]) =>
    Object.fromEntries(
      variableLocations.map((location) => {
        const names = variables.filter((variable) => variable.location === location).map((variable) => variable.name);
        return [location, list(`${name}.${location}`, names)];
      }),
    );
  const sets = (name: "sideSets" | "nodeSets") =>
    list(name, model[name]).map(({ id, name, count }) => ({ id, name, count }));
  const storedNames = new Set(model.fields.map((field) => field.name));
  return {
    format: "exodus" as const,
    container: model.encoding,
    title: model.title,
    piece: model.piece,
    dimensions: model.spatialDimensions,
    nodes: model.nodeCount,
    elements: model.elementCount,
    timesteps: model.times.length,
    firstTime: model.times[0],
    lastTime: model.times.at(-1),
    blocks: list("blocks", model.blocks).map(({ id, name, type, count }) => ({ id, name, type, count })),
    sideSets: sets("sideSets"),
    nodeSets: sets("nodeSets"),
    variables: byLocation("variables", model.fields),
    derivedVariables: byLocation(
      "derivedVariables",
      model.variables.all.filter(({ name }) => !storedNames.has(name)),
    ),
    bounds: model.bounds(),
    exteriorFaces: model.skin().exteriorFaces,
    truncated: note(),
  };
}

function describeArrays(model: Model) {
  const { all } = model.variables;
  const rangeFor = (variable: (typeof all)[number]) => rangeOf(extremesOf(readAll(model, variable, 0))) ?? null;
  // Stored variables come first, in the order of the fields.
  return model.fields.flatMap(({ name, location, component }, at) => {
    if (component?.index) return [];
    const components = all.slice(at, at + (component?.count ?? 1));
    const derived = component ? all.filter((variable) => variable.from?.[0] === components[0]!.name) : [];
    const entry = { name, location: location === "nodal" ? "point" : "cell", components: components.length };
    if (at + components.length > MAX_ARRAY_RANGES) return [entry];
    const range = rangeFor(derived.at(-1) ?? components[0]!);
    if (!component) return [{ ...entry, range }];
    const variables = [...components, ...derived].map((variable) => variable.name);
    return [{ ...entry, range, componentRanges: components.map(rangeFor), variables }];
  });
}

export function describeOther(model: Model, offset: number) {
  const { list, note } = createLister(offset);
  const enclosed = model.dimension === 2 ? measureSurfaces(model, model.blocks) : undefined;
  const parts = model.blocks.map(({ id, name, count }, at) => ({
    id,
    name,
    cells: count,
    volume: enclosed?.parts[at],
  }));
  const whole = createRegion(model).weigh();
  return {
    format: "mesh" as const,
    encoding: model.encoding,
    title: model.title,
    points: model.nodeCount,
    cells: model.elementCount,
    triangles: countTriangles(model),
    exteriorFaces: model.skin().exteriorFaces,
    bounds: model.bounds(),
    lengthUnit: model.lengthUnit,
    volume: enclosed?.volume,
    ...(whole && model.dimension > 0 && { [whole.by]: whole.size }),
    parts: list("parts", parts),
    arrays: list("arrays", describeArrays(model)),
    truncated: note(),
  };
}
