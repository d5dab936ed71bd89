import { Vector3 } from "three/src/math/Vector3.js";
import { faceKinds } from "@/lib/contract/mesh";
import { centreOf } from "../mesh/geometry";
import { type Geometry, once } from "../mesh/mesh";
import { type Face, nodesOf, ringOf, type Shape, shape, shapeOf } from "../mesh/shapes";
import { type Basis, createBasis, type Domain, domains } from "./bases";

/**
 * An element, or a triangle or tetrahedron of one that has no fixed shape. `places` says where each node of the basis
 * is in the element's own list. A cell of `sign` -1 takes away what its neighbours cover outside a concave element.
 */
export type Cell = { basis: Basis; places: number[]; sign: number };

const count = (length: number) => Array.from({ length }, (_, index) => index);
const mean = (points: number[][]) =>
  [0, 1, 2].map((axis) => points.reduce((sum, point) => sum + point[axis]!, 0) / points.length);
const localFaces = (of: Shape, nodeCount: number) => of.faces(Int32Array.from(count(nodeCount)));

/** The faces of a shape say where its mid-side and mid-face nodes lie, in whatever order a format numbers them. */
function fixedCell(of: Shape, on: Domain, { corners = count(on.corners.length), centre = -1, faceNodes = true } = {}) {
  const nodes = new Map(corners.map((place, corner) => [place, on.corners[corner]!]));
  for (const face of localFaces(of, of.nodeCount).filter(({ kind }) => kind !== faceKinds.polygon)) {
    const ring = ringOf(face);
    for (let at = 1; at < ring.length; at += 2) {
      nodes.set(ring[at]!, mean([nodes.get(ring[at - 1]!)!, nodes.get(ring[(at + 1) % ring.length]!)!]));
    }
    if (face.kind !== faceKinds.centred || !faceNodes) continue;
    nodes.set(face.nodes.at(-1)!, mean(ring.map((node) => nodes.get(node)!)));
  }
  if (centre >= 0) nodes.set(centre, mean(on.corners));
  return { basis: createBasis(on, [...nodes.values()]), places: [...nodes.keys()], sign: 1 };
}

/** A pyramid is a hexahedron whose top has shrunk to a point. */
function pyramidCell(isQuadratic: boolean): Cell {
  const cell = fixedCell(isQuadratic ? shape.exodusHexahedron20 : shape.hexahedron, domains.hexahedron);
  const inPyramid = [0, 1, 2, 3, 4, 4, 4, 4, 5, 6, 7, 8, 9, 10, 11, 12, 4, 4, 4, 4];
  return { ...cell, places: cell.places.map((place) => inPyramid[place]!) };
}

const fixedCells = once(() => {
  const { triangle, quad, tetrahedron, wedge, hexahedron } = domains;
  const on = (domain: Domain, ...kinds: Shape[]) => kinds.map((kind) => [kind, fixedCell(kind, domain)] as const);
  const cells: (readonly [Shape, Cell])[] = [
    ...on(triangle, shape.triangle, shape.triangle6),
    [shape.triangle7, fixedCell(shape.triangle7, triangle, { faceNodes: false })],
    ...on(quad, shape.quad, shape.quad8, shape.quad9),
    [shape.pixel, fixedCell(shape.pixel, quad, { corners: [0, 1, 3, 2] })],
    ...on(tetrahedron, shape.tetrahedron, shape.tetrahedron10),
    [shape.pyramid, pyramidCell(false)],
    [shape.pyramid13, pyramidCell(true)],
    [shape.pyramid14, pyramidCell(true)],
    ...on(wedge, shape.wedge, shape.exodusWedge15, shape.exodusWedge18, shape.vtkWedge15, shape.vtkWedge18),
    ...on(hexahedron, shape.hexahedron, shape.exodusHexahedron20, shape.vtkHexahedron20),
    [shape.voxel, fixedCell(shape.voxel, hexahedron, { corners: [0, 1, 3, 2, 4, 5, 7, 6] })],
    [shape.exodusHexahedron27, fixedCell(shape.exodusHexahedron27, hexahedron, { centre: 20 })],
    [shape.vtkHexahedron27, fixedCell(shape.vtkHexahedron27, hexahedron, { centre: 26 })],
  ];
  return new Map(cells.map(([kind, cell]) => [kind, [cell]]));
});

const lineBases = once(() => ({
  straight: createBasis(domains.line),
  curved: createBasis(domains.line, [...domains.line.corners, [0.5, 0, 0]]),
}));
const basisOf = (kind: Shape) => fixedCells().get(kind)![0]!.basis;

/** The triangles from a face's first corner, each with its normal, and the normal of the whole face. */
function fan({ points }: Geometry, nodes: Int32Array, { nodes: ring }: Face) {
  const at = (place: number) => new Vector3().fromArray(points, 3 * nodes[place]!);
  const triangles = ring.slice(2).map((last, index) => {
    const places = [ring[0]!, ring[index + 1]!, last];
    const first = at(ring[0]!);
    return { places, first, normal: at(places[1]!).sub(first).cross(at(last).sub(first)) };
  });
  return { triangles, normal: triangles.reduce((sum, { normal }) => sum.add(normal), new Vector3()) };
}

/** Files disagree on which way a polyhedron's faces turn, so outwards is taken to be away from its centre. */
function polyhedronCells(geometry: Geometry, element: number, nodes: Int32Array): Cell[] {
  const centre = new Vector3(...centreOf(geometry, element));
  const apex = new Vector3().fromArray(geometry.points, 3 * nodes[0]!);
  return shape.polyhedron.faces(nodes.map((node, place) => (node < 0 ? node : place))).flatMap((face) => {
    const { triangles, normal } = fan(geometry, nodes, face);
    return triangles.flatMap(({ places, first, normal: own }) => {
      const sign = Math.sign(first.clone().sub(centre).dot(normal) * first.clone().sub(apex).dot(own));
      return sign ? [{ basis: basisOf(shape.tetrahedron), places: [...places, 0], sign }] : [];
    });
  });
}

/** What to integrate and interpolate over. Points have none. */
export function cellsOf(geometry: Geometry, element: number): Cell[] {
  const kind = shapeOf(geometry, element);
  const length = geometry.offsets[element + 1]! - geometry.offsets[element]!;
  const isTriangle = kind === shape.polygon && length === 3;
  const lacksCentre = kind === shape.vtkHexahedron27 && length < 27;
  const fixed = fixedCells().get(isTriangle ? shape.triangle : lacksCentre ? shape.vtkHexahedron20 : kind);
  if (fixed) return fixed;
  if (kind.dimension === 0) return [];

  const nodes = nodesOf(geometry, element);
  if (kind.dimension === 3) return polyhedronCells(geometry, element, nodes);
  if (kind === shape.curve && length === 3) return [{ basis: lineBases().curved, places: [0, 1, 2], sign: 1 }];
  return localFaces(kind, length).flatMap((face) => {
    if (kind.dimension === 1) {
      return face.nodes
        .slice(1)
        .map((to, at) => ({ basis: lineBases().straight, places: [face.nodes[at]!, to], sign: 1 }));
    }
    const { triangles, normal } = fan(geometry, nodes, face);
    const basis = basisOf(shape.triangle);
    return triangles.map(({ places, normal: own }) => ({ basis, places, sign: Math.sign(own.dot(normal)) }));
  });
}

/** Copies the coordinates of a cell's nodes, measured from `origin`, which keeps the digits of a distant mesh. */
export function gather(
  geometry: Geometry,
  element: number,
  { places }: Cell,
  origin: ArrayLike<number>,
  into: Float64Array,
) {
  const start = geometry.offsets[element]!;
  for (let at = 0; at < places.length; at++) {
    const node = geometry.connectivity[start + places[at]!]!;
    for (let axis = 0; axis < 3; axis++) into[3 * at + axis] = geometry.points[3 * node + axis]! - origin[axis]!;
  }
}

/** The most nodes that a cell has. */
export const MAX_CELL_NODES = 27;
