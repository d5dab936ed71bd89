import { faceKinds } from "@/lib/contract/mesh";
import type { Geometry } from "./mesh";

export type Face = { kind: number; nodes: number[] };

export type Shape = {
  id: number;
  dimension: 0 | 1 | 2 | 3;
  /** The fewest nodes that an element needs. Any further ones are not drawn. */
  nodeCount: number;
  /** What to draw for an element with these nodes. For solids, in the order of Exodus's side numbers. */
  faces(nodes: Int32Array): Face[];
  /** For a solid of fixed shape: four corners for each face, the last repeated on a triangle. */
  faceCorners?: Uint8Array;
};

export const shapes: Shape[] = [];

function define(shape: Omit<Shape, "id">): Shape {
  const defined = { id: shapes.length, ...shape };
  shapes.push(defined);
  return defined;
}

/** Reads "01 12" as [[0, 1], [1, 2]]. */
const lists = (text: string) => text.split(" ").map((digits) => [...digits].map(Number));

/**
 * A shape given by the corners of its faces. Mid-side nodes follow the corners in the order of `edges`;
 * `centres` has the node at the middle of each face, or -1.
 */
function fixed(faceList: string, edges?: string, centres: number[] = []): Shape {
  const cornerLists = lists(faceList);
  const cornerCount = Math.max(...cornerLists.flat()) + 1;
  const faces = cornerLists.map((corners, index): Face => {
    if (!edges) return { kind: faceKinds.polygon, nodes: corners };
    const ring = corners.flatMap((corner, at) => {
      const next = corners[(at + 1) % corners.length]!;
      return [corner, cornerCount + lists(edges).findIndex((edge) => edge.includes(corner) && edge.includes(next))];
    });
    const centre = centres[index] ?? -1;
    return centre < 0
      ? { kind: faceKinds.quadratic, nodes: ring }
      : { kind: faceKinds.centred, nodes: [...ring, centre] };
  });
  const isSolid = faces.length > 1;
  return define({
    dimension: isSolid ? 3 : 2,
    nodeCount: Math.max(...faces.flatMap((face) => face.nodes)) + 1,
    faces: (nodes) => faces.map((face) => ({ kind: face.kind, nodes: face.nodes.map((local) => nodes[local]!) })),
    faceCorners: isSolid ? Uint8Array.from(cornerLists.flatMap((list) => [...list, list[2]!].slice(0, 4))) : undefined,
  });
}

const HEXAHEDRON = "0154 1265 2376 0473 0321 4567";
const TETRAHEDRON = "013 123 032 021";
const WEDGE = "0143 1254 0352 021 345";
const PYRAMID = "014 124 234 043 0321";
const PYRAMID_EDGES = "01 12 23 30 04 14 24 34";
// Exodus numbers the upright edges before the top ones; VTK does the reverse.
const EXODUS_HEXAHEDRON_EDGES = "01 12 23 30 04 15 26 37 45 56 67 74";
const VTK_HEXAHEDRON_EDGES = "01 12 23 30 45 56 67 74 04 15 26 37";
const EXODUS_WEDGE_EDGES = "01 12 20 03 14 25 34 45 53";
const VTK_WEDGE_EDGES = "01 12 20 34 45 53 03 14 25";

function polyhedronFaces(nodes: Int32Array): Face[] {
  const faces: Face[] = [];
  for (let start = 0, end = nodes.indexOf(-1); end >= 0; start = end + 1, end = nodes.indexOf(-1, start)) {
    faces.push({ kind: faceKinds.polygon, nodes: [...nodes.subarray(start, end)] });
  }
  return faces;
}

function stripFaces(nodes: Int32Array): Face[] {
  return Array.from(nodes.subarray(2), (_, i) => ({ kind: faceKinds.polygon, nodes: [...nodes.subarray(i, i + 3)] }));
}

function quadraticRing(nodes: Int32Array): number[] {
  const half = nodes.length >> 1;
  return [...nodes.subarray(0, half)].flatMap((corner, i) => [corner, nodes[half + i]!]);
}

/** A shape with any number of nodes. */
const free = (dimension: Shape["dimension"], nodeCount: number, faces: Shape["faces"]) =>
  define({ dimension, nodeCount, faces });

export const shape = {
  empty: free(0, 0, () => []),
  points: free(0, 0, (nodes) => Array.from(nodes, (node) => ({ kind: faceKinds.point, nodes: [node] }))),
  polyline: free(1, 0, (nodes) => [{ kind: faceKinds.line, nodes: [...nodes] }]),
  /** Both ends, then the nodes between them. */
  curve: free(1, 2, (nodes) => [{ kind: faceKinds.line, nodes: [nodes[0]!, ...nodes.subarray(2), nodes[1]!] }]),
  polygon: free(2, 0, (nodes) => [{ kind: faceKinds.polygon, nodes: [...nodes] }]),
  quadraticPolygon: free(2, 6, (nodes) => [{ kind: faceKinds.quadratic, nodes: quadraticRing(nodes) }]),
  strip: free(2, 0, stripFaces),
  polyhedron: free(3, 0, polyhedronFaces),
  triangle: fixed("012"),
  triangle6: fixed("012", "01 12 20"),
  triangle7: fixed("012", "01 12 20", [6]),
  quad: fixed("0123"),
  quad8: fixed("0123", "01 12 23 30"),
  quad9: fixed("0123", "01 12 23 30", [8]),
  pixel: fixed("0132"),
  tetrahedron: fixed(TETRAHEDRON),
  tetrahedron10: fixed(TETRAHEDRON, "01 12 20 03 13 23"),
  pyramid: fixed(PYRAMID),
  pyramid13: fixed(PYRAMID, PYRAMID_EDGES),
  pyramid14: fixed(PYRAMID, PYRAMID_EDGES, [-1, -1, -1, -1, 13]),
  wedge: fixed(WEDGE),
  exodusWedge15: fixed(WEDGE, EXODUS_WEDGE_EDGES),
  exodusWedge18: fixed(WEDGE, EXODUS_WEDGE_EDGES, [15, 16, 17]),
  vtkWedge15: fixed(WEDGE, VTK_WEDGE_EDGES),
  vtkWedge18: fixed(WEDGE, VTK_WEDGE_EDGES, [15, 16, 17]),
  hexahedron: fixed(HEXAHEDRON),
  voxel: fixed("0154 1375 3267 0462 0231 4576"),
  exodusHexahedron20: fixed(HEXAHEDRON, EXODUS_HEXAHEDRON_EDGES),
  exodusHexahedron27: fixed(HEXAHEDRON, EXODUS_HEXAHEDRON_EDGES, [25, 24, 26, 23, 21, 22]),
  vtkHexahedron20: fixed(HEXAHEDRON, VTK_HEXAHEDRON_EDGES),
  vtkHexahedron27: fixed(HEXAHEDRON, VTK_HEXAHEDRON_EDGES, [22, 21, 23, 20, 24, 25]),
};

export const shapeOf = (geometry: Geometry, element: number) => shapes[geometry.shapes[element]!]!;

export function nodesOf({ connectivity, offsets }: Geometry, element: number): Int32Array {
  return connectivity.subarray(offsets[element], offsets[element + 1]);
}

export const facesOf = (geometry: Geometry, element: number) =>
  shapeOf(geometry, element).faces(nodesOf(geometry, element));

/** The nodes around a face's border. */
export const ringOf = (face: Face) => (face.kind === faceKinds.centred ? face.nodes.slice(0, -1) : face.nodes);
