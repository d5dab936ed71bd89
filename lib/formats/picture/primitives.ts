import { Earcut } from "three/src/extras/Earcut.js";
import { type Faces, faceKinds } from "@/lib/contract/mesh";
import { NumberList } from "../mesh/numbers";

/** Points, segments or triangles as vtk.js takes them: each is its `size`, then that many points. */
export type Primitives = {
  size: 1 | 2 | 3;
  cells: Uint32Array /** The face that each comes from. */;
  faces: Uint32Array;
};

function createCollector(size: Primitives["size"]) {
  const [cells, faces] = [new NumberList(Uint32Array), new NumberList(Uint32Array)];
  return {
    add(face: number, a: number, b = 0, c = 0) {
      faces.push(face);
      cells.push(size);
      cells.push(a);
      if (size > 1) cells.push(b);
      if (size > 2) cells.push(c);
    },
    done: (): Primitives => ({ size, cells: cells.toArray(), faces: faces.toArray() }),
  };
}

export const cornersOf = ({ corners, offsets }: Faces, face: number) =>
  corners.subarray(offsets[face], offsets[face + 1]);

/** A polygon may be concave, so it is cut into ears in the plane of the two axes in which it is largest. */
function cutEars(positions: Float32Array, ring: Uint32Array): number[] {
  const flattened = [0, 1, 2].map((axis) =>
    [...ring].flatMap((point) => [positions[3 * point + axis]!, positions[3 * point + ((axis + 1) % 3)]!]),
  );
  const areas = flattened.map((flat) => {
    const next = (at: number) => flat[at % flat.length]!;
    return Math.abs(
      ring.reduce((sum, _, at) => sum + next(2 * at) * next(2 * at + 3) - next(2 * at + 1) * next(2 * at + 2), 0),
    );
  });
  return Earcut.triangulate(flattened[areas.indexOf(Math.max(...areas))]!, [], 2);
}

const SMALL_POLYGONS = [
  [0, 1, 2],
  [0, 1, 2, 0, 2, 3],
];

/** Places in `points`, three for each triangle. */
function triangulate(positions: Float32Array, kind: number, points: Uint32Array): number[] {
  const count = points.length;
  if (kind === faceKinds.polygon) return SMALL_POLYGONS[count - 3] ?? cutEars(positions, points);
  const places: number[] = [];
  if (kind === faceKinds.centred) {
    for (let at = 0; at < count - 1; at++) places.push(at, (at + 1) % (count - 1), count - 1);
    return places;
  }
  for (let corner = 0; corner < count; corner += 2) places.push((corner + count - 1) % count, corner, corner + 1);
  for (let middle = 3; middle + 2 < count; middle += 2) places.push(1, middle, middle + 2);
  return places;
}

/** Splits the faces that `isWanted` into what a graphics card can draw. */
export function toPrimitives(source: Faces, isWanted: (face: number) => boolean): Primitives[] {
  const [points, lines, triangles] = [createCollector(1), createCollector(2), createCollector(3)];
  for (let face = 0; face < source.kinds.length; face++) {
    if (!isWanted(face)) continue;
    const kind = source.kinds[face]!;
    const corners = cornersOf(source, face);
    if (kind === faceKinds.point) points.add(face, corners[0]!);
    else if (kind === faceKinds.line) {
      for (let at = 1; at < corners.length; at++) lines.add(face, corners[at - 1]!, corners[at]);
    } else {
      const places = triangulate(source.positions, kind, corners);
      for (let at = 0; at < places.length; at += 3) {
        triangles.add(face, corners[places[at]!]!, corners[places[at + 1]!], corners[places[at + 2]!]);
      }
    }
  }
  return [triangles.done(), lines.done(), points.done()];
}

/** The borders of faces, without the diagonals that splitting adds. */
export function toEdges(source: Faces, isWanted: (face: number) => boolean): Primitives {
  const edges = createCollector(2);
  for (let face = 0; face < source.kinds.length; face++) {
    if (source.kinds[face]! < faceKinds.polygon || !isWanted(face)) continue;
    const corners = cornersOf(source, face);
    const count = corners.length - (source.kinds[face] === faceKinds.centred ? 1 : 0);
    for (let at = 0; at < count; at++) edges.add(face, corners[at]!, corners[(at + 1) % count]);
  }
  return edges.done();
}
