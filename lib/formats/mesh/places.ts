import type { MeshPlace, VariableLocation, Vector } from "@/lib/contract/mesh";
import { AppError } from "@/lib/errors";
import { centreOf, pointOf } from "./geometry";
import { type Mesh, sizeAt } from "./mesh";

const holds = (index: number) => (span: { first: number; count: number }) =>
  index >= span.first && index < span.first + span.count;

function idAt(mesh: Mesh, of: "node" | "element", index: number): number {
  const ids = mesh.ids(of);
  return typeof ids === "number" ? ids + index : ids[index]!;
}

/** Says which node or element the value at `index` of a variable belongs to. */
export function describePlace(mesh: Mesh, location: VariableLocation, index: number): MeshPlace {
  if (location === "global") return {};
  if (location === "nodal") return { node: idAt(mesh, "node", index), point: pointOf(mesh.geometry(), index) };
  if (location === "element") {
    const { id, name } = mesh.blocks.find(holds(index))!;
    const block = mesh.format === "exodus" || name ? { id, name } : undefined;
    return { element: idAt(mesh, "element", index), block, point: centreOf(mesh.geometry(), index) };
  }
  const { id, name, first, members } = (location === "sideSet" ? mesh.sideSets : mesh.nodeSets).find(holds(index))!;
  return {
    ...describePlace(mesh, location === "sideSet" ? "element" : "nodal", members()[index - first]!),
    set: { id, name },
  };
}

const isOnNodes = (location: VariableLocation) => location === "nodal" || location === "nodeSet";

/** For each value of a variable, the index of its node or element. */
function ownersAt(mesh: Mesh, location: VariableLocation): Int32Array {
  const owners = new Int32Array(sizeAt(mesh, location));
  if (location === "nodal" || location === "element") return owners.map((_, index) => index);
  for (const set of location === "sideSet" ? mesh.sideSets : mesh.nodeSets) owners.set(set.members(), set.first);
  return owners;
}

export type PlaceSelector = { node?: number; element?: number; point?: number[] };

/** The index of a variable's value at a node or element id, or at the node or element centre nearest to a point. */
export function findPlace(mesh: Mesh, location: VariableLocation, { node, element, point }: PlaceSelector) {
  const of = isOnNodes(location) ? "node" : "element";
  const id = of === "node" ? node : element;
  const owners = ownersAt(mesh, location);
  if (id !== undefined) {
    const index = owners.findIndex((owner) => idAt(mesh, of, owner) === id);
    if (index < 0) throw new AppError("invalid_request", `This file has no ${of} with the id ${id} for that variable.`);
    return { index };
  }
  if (!point) {
    throw new AppError("invalid_request", `That variable is stored for each ${of}. Give \`${of}\` or \`point\`.`);
  }
  const [x = 0, y = 0, z = 0] = point;
  const positionOf: (owner: number) => Vector = (owner) => (of === "node" ? pointOf : centreOf)(mesh.geometry(), owner);
  let nearest = { index: -1, distance: Infinity };
  for (let index = 0; index < owners.length; index++) {
    const at = positionOf(owners[index]!);
    const distance = Math.sqrt((at[0] - x) ** 2 + (at[1] - y) ** 2 + (at[2] - z) ** 2);
    if (distance < nearest.distance) nearest = { index, distance };
  }
  if (nearest.index < 0) throw new AppError("invalid_request", `This file has no ${of} near that point.`);
  return nearest;
}
