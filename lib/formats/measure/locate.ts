import { Matrix3 } from "three/src/math/Matrix3.js";
import { Vector3 } from "three/src/math/Vector3.js";
import { boundsOf } from "../mesh/geometry";
import type { Block, Geometry } from "../mesh/mesh";
import { shapeOf } from "../mesh/shapes";
import { type Cell, cellsOf, gather, MAX_CELL_NODES } from "./cells";

/** The element that holds a point, and how much each of its nodes counts there. */
export type Location = { element: number; nodes: number[]; weights: number[] };

/** As a share of an element's size. It lets in a point of the boundary that 32-bit coordinates leave just outside. */
const TOLERANCE = 1e-4;
const MAX_NEWTON_STEPS = 30;
/** A curved element reaches past its nodes, by at most this share of its size. */
const BULGE = 0.2;

const coordinates = new Float64Array(3 * MAX_CELL_NODES);

/** Newton's method on the squared distance, so that it also serves a shell or a beam in space. */
function weightsIn(geometry: Geometry, element: number, cell: Cell, point: Float64Array, reach: number) {
  const { basis, places } = cell;
  gather(geometry, element, cell, point, coordinates);
  const at = new Vector3().fromArray(basis.centre);
  const node = new Vector3();
  for (let step = 0; step < MAX_NEWTON_STEPS; step++) {
    const values = basis.evaluate(at.toArray());
    const [miss, a, b, c] = [0, 1, 2, 3].map((column) => {
      const sum = new Vector3();
      for (let index = 0; index < places.length; index++) {
        sum.addScaledVector(node.fromArray(coordinates, 3 * index), values[4 * index + column]! / reach);
      }
      return sum;
    }) as [Vector3, Vector3, Vector3, Vector3];
    const [bb, cc] = [basis.dimension > 1 ? b.dot(b) : 1, basis.dimension > 2 ? c.dot(c) : 1];
    const metric = new Matrix3(a.dot(a), a.dot(b), a.dot(c), a.dot(b), bb, b.dot(c), a.dot(c), b.dot(c), cc);
    const move = new Vector3(a.dot(miss), b.dot(miss), c.dot(miss)).applyMatrix3(metric.invert());
    if (move.length() < 1e-10 || miss.length() < 1e-13) {
      const outside = Math.max(basis.outside(at.toArray()), miss.length());
      return outside <= TOLERANCE ? { outside, weights: places.map((_, index) => values[4 * index]!) } : undefined;
    }
    if (!(at.sub(move).length() < 10)) return undefined;
  }
  return undefined;
}

/** Sorts points into a grid, and gives a function that visits those in a box. */
function binPoints(points: Float64Array) {
  const { min, max } = boundsOf(points);
  const side = Math.min(200, Math.ceil(Math.cbrt(points.length)) + 8);
  const binAt = (value: number, axis: number) =>
    Math.max(0, Math.min(side - 1, Math.floor((side * (value - min[axis]!)) / (max[axis]! - min[axis]! || Infinity))));
  const heads = new Int32Array(side ** 3).fill(-1);
  const next = new Int32Array(points.length / 3);
  for (let point = 0; point < next.length; point++) {
    const bin = [0, 1, 2].reduce((sum, axis) => sum * side + binAt(points[3 * point + axis]!, axis), 0);
    next[point] = heads[bin] ?? -1;
    heads[bin] = point;
  }
  return (low: Float64Array, high: Float64Array, visit: (point: number) => void) => {
    for (let axis = 0; axis < 3; axis++) if (!(low[axis]! <= max[axis]! && high[axis]! >= min[axis]!)) return;
    const isInside = (point: number) =>
      low.every((from, axis) => points[3 * point + axis]! >= from && points[3 * point + axis]! <= high[axis]!);
    for (let x = binAt(low[0]!, 0); x <= binAt(high[0]!, 0); x++) {
      for (let y = binAt(low[1]!, 1); y <= binAt(high[1]!, 1); y++) {
        for (let z = binAt(low[2]!, 2); z <= binAt(high[2]!, 2); z++) {
          for (let at = heads[(x * side + y) * side + z]!; at >= 0; at = next[at]!) if (isInside(at)) visit(at);
        }
      }
    }
  };
}

/** Fills `low` and `high` with a box around the element, and returns its longest side. */
function boxOf(geometry: Geometry, element: number, low: Float64Array, high: Float64Array): number {
  const { offsets, connectivity, points } = geometry;
  let reach = 0;
  for (let axis = 0; axis < 3; axis++) {
    let least = Infinity;
    let most = -Infinity;
    for (let at = offsets[element]!; at < offsets[element + 1]!; at++) {
      if (connectivity[at]! < 0) continue;
      const value = points[3 * connectivity[at]! + axis]!;
      if (value < least) least = value;
      if (value > most) most = value;
    }
    low[axis] = least;
    high[axis] = most;
    reach = Math.max(reach, most - least);
  }
  const { nodeCount, dimension } = shapeOf(geometry, element);
  const margin = reach * (nodeCount > 2 ** dimension || dimension === 1 ? BULGE : TOLERANCE);
  for (let axis = 0; axis < 3; axis++) {
    low[axis]! -= margin;
    high[axis]! += margin;
  }
  return reach;
}

/** For each of `points` (x, y, z in turn), where it lies in the undeformed `blocks`. A solid wins over a shell on it. */
export function locate(geometry: Geometry, blocks: Block[], points: Float64Array): (Location | undefined)[] {
  const found = new Array<Location | undefined>(points.length / 3).fill(undefined);
  const scores = new Float64Array(found.length).fill(-Infinity);
  const visitPoints = binPoints(points);
  const [low, high] = [new Float64Array(3), new Float64Array(3)];
  for (const { first, count } of blocks) {
    for (let element = first; element < first + count; element++) {
      const reach = boxOf(geometry, element, low, high);
      const { dimension } = shapeOf(geometry, element);
      visitPoints(low, high, (point) => {
        for (const cell of cellsOf(geometry, element)) {
          if (scores[point]! > dimension - 1e-9) return;
          const hit =
            cell.sign > 0 && weightsIn(geometry, element, cell, points.subarray(3 * point, 3 * point + 3), reach);
          if (!hit || dimension - hit.outside <= scores[point]!) continue;
          scores[point] = dimension - hit.outside;
          const nodes = cell.places.map((place) => geometry.connectivity[geometry.offsets[element]! + place]!);
          found[point] = { element, nodes, weights: hit.weights };
        }
      });
    }
  }
  return found;
}

/** A field's value at a located point; NaN outside the mesh. */
export function valueAt(location: Location | undefined, values: Float64Array, on: "nodal" | "element"): number {
  if (!location) return NaN;
  if (on === "element") return values[location.element]!;
  const first = values[location.nodes[0]!]!;
  return location.nodes.reduce((sum, node, at) => sum + location.weights[at]! * (values[node]! - first), first);
}
