import { GeometryBuilder } from "../mesh/geometry";
import { checkCount, cutOff, damaged, limits } from "../mesh/limits";
import type { Mesh } from "../mesh/mesh";
import { Scanner } from "../mesh/scanner";
import { shape } from "../mesh/shapes";

const HEADER_BYTES = 84;
const TRIANGLE_BYTES = 50;

/** A binary file may begin with "solid" too, but its count and its numbers soon bring bytes that no text has. */
export function isAsciiStl(head: Buffer): boolean {
  return /^\W{0,16}solid/i.test(head.toString("latin1", 0, 32)) && !head.subarray(80, 512).some((byte) => byte < 9);
}

export function isBinaryStl(head: Buffer, fileBytes: number): boolean {
  return head.length >= HEADER_BYTES && fileBytes === HEADER_BYTES + TRIANGLE_BYTES * head.readUInt32LE(80);
}

/** STL repeats each corner for every triangle. This gives equal corners one node. */
function createCornerMerger(builder: GeometryBuilder, mostCorners: number) {
  const mask = 2 ** Math.ceil(Math.log2(mostCorners * 1.25 + 2)) - 1;
  const slots = new Int32Array(mask + 1);
  const corner = new Float32Array(3);
  const bits = new Int32Array(corner.buffer);
  const mix = (hash: number, word: number) => Math.imul(hash ^ word ^ (hash >>> 15), 0x9e3779b1);
  return (x: number, y: number, z: number) => {
    // Adding zero turns -0 into 0.
    corner[0] = x + 0;
    corner[1] = y + 0;
    corner[2] = z + 0;
    const hash = mix(mix(mix(mix(0, bits[0]!), bits[1]!), bits[2]!), 0);
    const { values } = builder.points;
    let slot = (hash ^ (hash >>> 16)) & mask;
    for (; slots[slot] !== 0; slot = (slot + 1) & mask) {
      const at = 3 * (slots[slot]! - 1);
      if (
        Object.is(values[at], corner[0]) &&
        Object.is(values[at + 1], corner[1]) &&
        Object.is(values[at + 2], corner[2])
      )
        return at / 3;
    }
    builder.points.pushAll(corner);
    slots[slot] = builder.nodeCount;
    return builder.nodeCount - 1;
  };
}

function readBinary(bytes: Buffer, builder: GeometryBuilder) {
  const count = bytes.length < HEADER_BYTES ? Infinity : bytes.readUInt32LE(80);
  if (HEADER_BYTES + TRIANGLE_BYTES * count > bytes.length) {
    throw cutOff("it is shorter than its number of triangles needs, if it is an STL file at all");
  }
  // Some writers leave the count at zero.
  const triangles = checkCount(
    count || Math.floor((bytes.length - HEADER_BYTES) / TRIANGLE_BYTES),
    limits.elements,
    "triangles",
  );
  const merge = createCornerMerger(builder, 3 * triangles);
  const nodeAt = (at: number) => merge(bytes.readFloatLE(at), bytes.readFloatLE(at + 4), bytes.readFloatLE(at + 8));
  for (let triangle = 0, at = HEADER_BYTES; triangle < triangles; triangle++, at += TRIANGLE_BYTES) {
    builder.add(shape.triangle, [nodeAt(at + 12), nodeAt(at + 24), nodeAt(at + 36)]);
  }
}

function readAscii(bytes: Buffer, builder: GeometryBuilder) {
  const scanner = new Scanner(bytes);
  const merge = createCornerMerger(builder, bytes.length / "vertex 0 0 0".length);
  let corners: number[] = [];
  let isOpen = false;
  for (let word = scanner.word().toLowerCase(); word; word = scanner.word().toLowerCase()) {
    if (word === "vertex") corners.push(merge(scanner.number(), scanner.number(), scanner.number()));
    else if (corners.length > 0) {
      // Writers spell the end of a facet in many ways, so any word but another corner ends it.
      if (corners.length < 3) throw damaged("a facet has fewer than three corners");
      builder.add(shape.polygon, corners);
      corners = [];
    }
    const isEnd = word === "endsolid" || (word === "end" && scanner.accept("solid"));
    if (isEnd || word.endsWith("solid")) {
      isOpen = !isEnd;
      builder.beginPart(scanner.line().slice(0, 200));
    }
  }
  if (isOpen) throw cutOff('it does not end in "endsolid"');
  if (builder.elementCount === 0 && /facet/i.test(bytes.toString("latin1", 0, 4096))) {
    throw damaged("none of its facets has corners");
  }
}

export function readStl(bytes: Buffer): Mesh {
  const builder = new GeometryBuilder();
  const isAscii = isAsciiStl(bytes) && !isBinaryStl(bytes, bytes.length);
  (isAscii ? readAscii : readBinary)(bytes, builder);
  return builder.toMesh({ format: "stl", encoding: isAscii ? "ASCII STL" : "binary STL" });
}
