import type { Block, Geometry } from "./mesh";
import { facesOf, shapeOf } from "./shapes";

export type Skin = {
  /** Faces of solids that belong to one element only, all blocks together. */
  exteriorFaces: number;
  /** Element and face number, in pairs and in element order, of those faces and of the ones between two blocks. */
  faces: number[];
};

// The columns of a row in the table of faces. A face is known by its four lowest corners; the bucket stands for
// the third, being the sum of the first three. That sum also keeps neighbours close together in memory.
const [FIRST, SECOND, FOURTH, NEXT, ELEMENT, FACE, ROW] = [0, 1, 2, 3, 4, 5, 6];
/** In the FACE column, once another element has the same face. */
const SHARED = -1;

class FaceTable {
  readonly rows: Int32Array;
  /** Row 0 is unused, so that 0 can mean "none". */
  end = ROW;
  readonly interfaces: [element: number, face: number][] = [];
  blockStart = 0;
  private readonly buckets: Int32Array;

  constructor(nodeCount: number, faceCount: number) {
    this.buckets = new Int32Array(3 * nodeCount);
    // Pages that are never written cost nothing, and about half of these never are.
    this.rows = new Int32Array((faceCount + 1) * ROW);
  }

  /** The corners rise; `d` is -1 for a triangle. */
  add(a: number, b: number, c: number, d: number, element: number, face: number) {
    const { rows, buckets } = this;
    const bucket = a + b + c;
    for (let row = buckets[bucket]!; row !== 0; row = rows[row + NEXT]!) {
      if (rows[row + FIRST] !== a || rows[row + SECOND] !== b || rows[row + FOURTH] !== d) continue;
      if (rows[row + ELEMENT]! < this.blockStart && rows[row + FACE] !== SHARED) {
        this.interfaces.push([rows[row + ELEMENT]!, rows[row + FACE]!], [element, face]);
      }
      rows[row + FACE] = SHARED;
      return;
    }
    const row = this.end;
    this.end += ROW;
    rows[row + FIRST] = a;
    rows[row + SECOND] = b;
    rows[row + FOURTH] = d;
    rows[row + NEXT] = buckets[bucket]!;
    rows[row + ELEMENT] = element;
    rows[row + FACE] = face;
    buckets[bucket] = row;
  }

  /** Takes corners in any order and with repeats, as collapsed elements have. A face without area is left out. */
  addAny(corners: number[], element: number, face: number) {
    const [a, b, c, d = -1] = [...new Set(corners)].sort((left, right) => left - right);
    if (c !== undefined) this.add(a!, b!, c, d, element, face);
  }

  addFixed(connectivity: Int32Array, start: number, faceCorners: Uint8Array, element: number) {
    for (let at = 0; at < faceCorners.length; at += 4) {
      const p = connectivity[start + faceCorners[at]!]!;
      const q = connectivity[start + faceCorners[at + 1]!]!;
      const r = connectivity[start + faceCorners[at + 2]!]!;
      const s = connectivity[start + faceCorners[at + 3]!]!;
      const a = Math.min(p, q, r, s);
      const d = Math.max(p, q, r, s);
      const lower = Math.max(Math.min(p, q), Math.min(r, s));
      const upper = Math.min(Math.max(p, q), Math.max(r, s));
      const b = Math.min(lower, upper);
      const c = Math.max(lower, upper);
      const middle = p + q + r - a - d;
      if (a < b && b < c && c < d) this.add(a, b, c, d, element, at >> 2);
      else if (r === s && a < middle && middle < d) this.add(a, middle, d, -1, element, at >> 2);
      else this.addAny([p, q, r, s], element, at >> 2);
    }
  }
}

function countSolidFaces(geometry: Geometry): number {
  let count = 0;
  for (let element = 0; element < geometry.shapes.length; element++) {
    const { dimension, faceCorners } = shapeOf(geometry, element);
    if (dimension === 3) count += faceCorners ? faceCorners.length / 4 : facesOf(geometry, element).length;
  }
  return count;
}

function addElements(table: FaceTable, geometry: Geometry, { first, count }: Block) {
  table.blockStart = first;
  for (let element = first; element < first + count; element++) {
    const { dimension, faceCorners } = shapeOf(geometry, element);
    if (faceCorners) table.addFixed(geometry.connectivity, geometry.offsets[element]!, faceCorners, element);
    else if (dimension === 3) {
      for (const [face, { nodes }] of facesOf(geometry, element).entries()) table.addAny(nodes, element, face);
    }
  }
}

/** Finds the faces of solid elements that can be seen, whichever blocks are hidden. */
export function skin(geometry: Geometry, blocks: Block[]): Skin {
  const table = new FaceTable(geometry.points.length / 3, countSolidFaces(geometry));
  for (const block of blocks) addElements(table, geometry, block);

  const { rows, end, interfaces } = table;
  const visible = [...interfaces];
  for (let row = ROW; row < end; row += ROW) {
    if (rows[row + FACE] !== SHARED) visible.push([rows[row + ELEMENT]!, rows[row + FACE]!]);
  }
  visible.sort((left, right) => left[0] - right[0]);
  return { exteriorFaces: visible.length - interfaces.length, faces: visible.flat() };
}
