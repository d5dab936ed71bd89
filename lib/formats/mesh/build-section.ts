import { faceKinds, type MeshSection } from "@/lib/contract/mesh";
import { FaceList, frameOf } from "./face-list";
import type { Geometry } from "./mesh";
import type { Model } from "./model";
import { NumberList } from "./numbers";
import { facesOf, ringOf, shapeOf } from "./shapes";

export type Cut = {
  axis: number;
  /** Where the plane lies along the axis, in the units of the surface's positions. */
  position: number;
  /** For each axis, what to add to each node's coordinate. */
  displacements: Float64Array[];
  values?: { location: "nodal" | "element"; all: Float64Array };
};

/** A fraction `t` of the way along an edge. */
type Crossing = { from: number; to: number; t: number; position: number[] };

function isCut({ offsets, connectivity }: Geometry, element: number, heights: Float64Array): boolean {
  let [below, above] = [false, false];
  for (let at = offsets[element]!; at < offsets[element + 1]!; at++) {
    const node = connectivity[at]!;
    if (node >= 0 && heights[node]! < 0) below = true;
    else if (node >= 0) above = true;
  }
  return below && above;
}

/** In order around their centre, which is right for every convex element. */
function sortAround(crossings: Crossing[], axis: number): Crossing[] {
  const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
  const mean = (along: number) => crossings.reduce((sum, { position }) => sum + position[along]!, 0) / crossings.length;
  const [centreU, centreV] = [mean(u), mean(v)];
  const angle = ({ position }: Crossing) => Math.atan2(position[v]! - centreV, position[u]! - centreU);
  return crossings.sort((left, right) => angle(left) - angle(right));
}

/** The polygons in which a plane cuts the deformed solid elements, with values interpolated along the cut edges. */
export function buildSection(model: Model, { axis, position, displacements, values }: Cut): MeshSection {
  const geometry = model.geometry();
  const { origin, size } = frameOf(model.bounds());
  const coordinate = (node: number, along: number) =>
    (geometry.points[3 * node + along]! + (displacements[along]?.[node] || 0) - origin[along]!) / size;
  const heights = new Float64Array(model.nodeCount).map((_, node) => coordinate(node, axis) - position);

  function crossingsOf(element: number): Crossing[] {
    const crossings = new Map<number, Crossing>();
    for (const ring of facesOf(geometry, element).map(ringOf)) {
      for (const [at, node] of ring.entries()) {
        const next = ring[(at + 1) % ring.length]!;
        const [from, to] = heights[node]! < 0 ? [node, next] : [next, node];
        const key = from * model.nodeCount + to;
        if (!(heights[from]! < 0 && heights[to]! >= 0) || crossings.has(key)) continue;
        const t = heights[from]! / (heights[from]! - heights[to]!);
        const between = [0, 1, 2].map((along) => coordinate(from, along) * (1 - t) + coordinate(to, along) * t);
        crossings.set(key, { from, to, t, position: between });
      }
    }
    return sortAround([...crossings.values()], axis);
  }

  const list = new FaceList();
  const groups = new NumberList(Uint32Array);
  const shown = new NumberList(Float32Array);
  const blocks = model.blocks.filter((block) => block.count > 0);
  for (const [group, { first, count }] of blocks.entries()) {
    for (let element = first; element < first + count; element++) {
      if (shapeOf(geometry, element).dimension !== 3 || !isCut(geometry, element, heights)) continue;
      const crossings = crossingsOf(element);
      if (crossings.length < 3) continue;
      const corners = crossings.map(({ from, to, t, position }) => list.addPoint(t < 0.5 ? from : to, position));
      list.addFace(faceKinds.polygon, corners, element);
      groups.push(group);
      if (values?.location === "element") shown.push(values.all[element]!);
      else if (values)
        shown.pushAll(crossings.map(({ from, to, t }) => values.all[from]! * (1 - t) + values.all[to]! * t));
    }
  }
  return { ...list.toFaces(), groups: groups.toArray(), values: values && shown.toArray() };
}
