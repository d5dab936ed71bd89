import type { Geometry } from "../mesh/mesh";
import { cellsOf, gather, MAX_CELL_NODES } from "./cells";

export type Integrals = {
  /** Each element's volume, area or length; 0 for a point. */
  sizes: Float64Array;
  /** For each entry of the connectivity, the integral of that node's shape function over its element. */
  weights: Float64Array;
};

/** The volume, area or length that a unit of natural coordinates stands for. A volume has a sign. */
function stretchOf(dimension: number, values: Float64Array, points: Float64Array): number {
  // Plain variables, since this runs eight times for every hexahedron.
  let ax = 0;
  let ay = 0;
  let az = 0;
  let bx = 0;
  let by = 0;
  let bz = 0;
  let cx = 0;
  let cy = 0;
  let cz = 0;
  for (let at = 0, node = 0; at < values.length; at += 4, node += 3) {
    const x = points[node]!;
    const y = points[node + 1]!;
    const z = points[node + 2]!;
    ax += values[at + 1]! * x;
    ay += values[at + 1]! * y;
    az += values[at + 1]! * z;
    bx += values[at + 2]! * x;
    by += values[at + 2]! * y;
    bz += values[at + 2]! * z;
    cx += values[at + 3]! * x;
    cy += values[at + 3]! * y;
    cz += values[at + 3]! * z;
  }
  if (dimension === 1) return Math.sqrt(ax * ax + ay * ay + az * az);
  const nx = ay * bz - az * by;
  const ny = az * bx - ax * bz;
  const nz = ax * by - ay * bx;
  return dimension === 2 ? Math.sqrt(nx * nx + ny * ny + nz * nz) : nx * cx + ny * cy + nz * cz;
}

/** Integrates each undeformed element by Gauss quadrature of its own shape functions. */
export function integrate(geometry: Geometry): Integrals {
  const { offsets, connectivity } = geometry;
  const sizes = new Float64Array(geometry.shapes.length);
  const weights = new Float64Array(connectivity.length);
  const points = new Float64Array(3 * MAX_CELL_NODES);
  const shares = new Float64Array(MAX_CELL_NODES);
  const origin = new Float64Array(3);
  for (let element = 0; element < sizes.length; element++) {
    const start = offsets[element]!;
    for (let axis = 0; axis < 3; axis++) origin[axis] = geometry.points[3 * connectivity[start]! + axis]!;
    for (const cell of cellsOf(geometry, element)) {
      const { basis, places } = cell;
      gather(geometry, element, cell, origin, points);
      for (let at = 0; at < places.length; at++) shares[at] = 0;
      let size = 0;
      for (const { weight, values } of basis.quadrature) {
        const part = weight * stretchOf(basis.dimension, values, points);
        size += part;
        for (let at = 0; at < places.length; at++) shares[at]! += part * values[4 * at]!;
      }
      // An element whose nodes turn the other way is still as large.
      const sign = cell.sign * Math.sign(size);
      sizes[element]! += sign * size;
      for (let at = 0; at < places.length; at++) weights[start + places[at]!]! += sign * shares[at]!;
    }
  }
  return { sizes, weights };
}

/** The mean of a nodal field over each element. An element without size gets the plain mean of its nodes. */
export function averageOverElements(
  { offsets, connectivity }: Geometry,
  { sizes, weights }: Integrals,
  nodal: Float64Array,
) {
  const means = new Float64Array(sizes.length);
  for (let element = 0; element < sizes.length; element++) {
    const hasSize = sizes[element]! > 0;
    // Measured from the first node's value, a constant field comes out exactly.
    const first = nodal[connectivity[offsets[element]!]!]!;
    let sum = 0;
    let total = 0;
    for (let at = offsets[element]!; at < offsets[element + 1]!; at++) {
      if (connectivity[at]! < 0) continue;
      const weight = hasSize ? weights[at]! : 1;
      sum += weight * (nodal[connectivity[at]!]! - first);
      total += weight;
    }
    means[element] = first + sum / total;
  }
  return means;
}
