import type { GeometryBuilder } from "../mesh/geometry";
import { checkCount, damaged, limits, unreadable } from "../mesh/limits";
import type { Numbers } from "../mesh/numbers";
import { type Shape, shape } from "../mesh/shapes";

/** Cell `i` has the nodes from `ends[i - 1]` (or 0) up to `ends[i]`. */
export type CellList = { nodes: Numbers; ends: Numbers };

export const POLYHEDRON = 42;

// By VTK's cell type number. Cells of any order (Lagrange and Bezier, from 68) are drawn by their corners.
const shapesByType: [Shape, ...number[]][] = [
  [shape.empty, 0],
  [shape.points, 1, 2, 41],
  [shape.polyline, 3, 4],
  [shape.curve, 21, 35, 68, 75],
  [shape.triangle, 5, 69, 76],
  [shape.strip, 6],
  [shape.polygon, 7],
  [shape.pixel, 8],
  [shape.quad, 9, 30, 70, 77],
  [shape.tetrahedron, 10, 71, 78],
  [shape.voxel, 11],
  [shape.hexahedron, 12, 72, 79],
  [shape.wedge, 13, 31, 73, 80],
  [shape.pyramid, 14, 74, 81],
  [shape.triangle6, 22],
  [shape.quad8, 23],
  [shape.tetrahedron10, 24],
  [shape.vtkHexahedron20, 25, 33],
  [shape.vtkWedge15, 26],
  [shape.pyramid13, 27],
  [shape.quad9, 28],
  [shape.vtkHexahedron27, 29],
  [shape.vtkWedge18, 32],
  [shape.triangle7, 34],
  [shape.quadraticPolygon, 36],
  [shape.pyramid14, 37],
];
const vtkShapes = new Map(shapesByType.flatMap(([found, ...types]) => types.map((type) => [type, found])));
const prismSides = new Map([
  [15, 5],
  [16, 6],
]);

/** The kinds of cell in polygonal data, in the order in which cell values are stored. */
export const polyShapes = [shape.points, shape.polyline, shape.polygon, shape.strip];

export function cellAt({ nodes, ends }: CellList, index: number): Numbers {
  const [start, end] = [ends[index - 1] ?? 0, ends[index] ?? NaN];
  if (!(start >= 0 && start <= end && end <= nodes.length)) throw damaged("its cell offsets are out of order");
  return nodes.subarray(start, end);
}

/** Splits `count` lists that each begin with their length. */
export function splitCounted(values: Numbers, count: number): CellList {
  if (!(count >= 0 && count <= values.length)) throw damaged("it has fewer cells than it declares");
  const nodes = new Float64Array(values.length - count);
  const ends = new Uint32Array(count);
  for (let cell = 0, end = 0; cell < count; cell++) {
    const start = end + cell + 1;
    const length = values[start - 1]!;
    if (!(length >= 0 && end + length <= nodes.length)) throw damaged("a cell has more nodes than its list holds");
    nodes.set(values.subarray(start, start + length), end);
    end += length;
    ends[cell] = end;
  }
  return { nodes, ends };
}

/** A polyhedron as VTK streams it: the number of faces, then each face with its length first. */
export function streamedFaces(stream: Numbers): Numbers[] {
  const faces = splitCounted(stream.subarray(1), stream[0] ?? 0);
  return Array.from(faces.ends, (_, index) => cellAt(faces, index));
}

export function addPolyhedron(builder: GeometryBuilder, faces: Iterable<number>[], base: number) {
  builder.add(
    shape.polyhedron,
    faces.flatMap((face) => [...face, -1]),
    base,
  );
}

export function addCell(builder: GeometryBuilder, type: number, nodes: Numbers, base: number) {
  const known = vtkShapes.get(type);
  if (known) return builder.add(known, nodes, base);
  const sides = prismSides.get(type);
  if (!sides) throw unreadable(`This file has cells of VTK type ${type}, which is not supported.`);
  const [bottom, top] = [[...nodes.subarray(0, sides)], [...nodes.subarray(sides)]];
  const walls = bottom.map((node, i) => [node, bottom[(i + 1) % sides]!, top[(i + 1) % sides]!, top[i]!]);
  addPolyhedron(builder, [bottom, top, ...walls], base);
}

export function gridNodeCount(size: number[]): number {
  return checkCount(
    size.reduce((total, length) => total * checkCount(length, limits.nodes, "nodes"), 1),
    limits.nodes,
    "nodes",
  );
}

/** The cells of a structured grid with `size` nodes along each axis: solids, faces, lines or one point. */
export function addGridCells(builder: GeometryBuilder, size: number[], base: number) {
  if (gridNodeCount(size) === 0) return;
  const [nx = 1, ny = 1, nz = 1] = size;
  const strides = [1, nx, nx * ny].filter((_, axis) => size[axis]! > 1);
  const corners = [0];
  for (const stride of strides) corners.push(...corners.map((corner) => corner + stride));
  const cellShape = [shape.points, shape.polyline, shape.pixel, shape.voxel][strides.length]!;
  for (let k = 0; k < Math.max(1, nz - 1); k++) {
    for (let j = 0; j < Math.max(1, ny - 1); j++) {
      for (let i = 0; i < Math.max(1, nx - 1); i++) builder.add(cellShape, corners, base + i + nx * (j + ny * k));
    }
  }
}

export function addGridPoints(
  builder: GeometryBuilder,
  size: number[],
  at: (i: number, j: number, k: number) => number[],
) {
  const [nx = 1, ny = 1] = size;
  for (let node = 0, count = gridNodeCount(size); node < count; node++) {
    builder.points.pushAll(at(node % nx, Math.floor(node / nx) % ny, Math.floor(node / (nx * ny))));
  }
}
