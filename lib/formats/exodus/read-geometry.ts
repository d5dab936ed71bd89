import { checkGeometry } from "../mesh/geometry";
import { checkCount, damaged, limits } from "../mesh/limits";
import { type Block, type Geometry, once } from "../mesh/mesh";
import { NumberList, type Numbers } from "../mesh/numbers";
import { type Shape, shape } from "../mesh/shapes";
import type { NetcdfFile } from "../netcdf/netcdf-file";
import { countOf, required } from "./exodus-file";

export type ExodusBlock = Block & { shape: Shape; nodesPerElement: number };

/** Nodes counted from 1, and how many of them each element has. */
type Elements = { nodes: Numbers; sizes: Numbers | number };

function readPoints(file: NetcdfFile, nodeCount: number, dimensions: number): Float64Array {
  const points = new Float64Array(nodeCount * 3);
  for (let axis = 0; axis < dimensions && nodeCount > 0; axis++) {
    const own = `coord${"xyz"[axis]}`;
    const values = file.variable(own)
      ? required(file, own, 1).read([], 0, nodeCount)
      : required(file, "coord", 2).read([axis], 0, nodeCount);
    for (let node = 0; node < nodeCount; node++) points[3 * node + axis] = values[node]!;
  }
  return points;
}

function split(values: Numbers, sizes: Numbers): Numbers[] {
  let end = 0;
  return Array.from(sizes, (size) => {
    if (!(size >= 0 && end + size <= values.length)) throw damaged("a polygon has more nodes than the file holds");
    end += size;
    return values.subarray(end - size, end);
  });
}

/** The faces that polyhedra refer to by number, through all face blocks. */
function readFaces(file: NetcdfFile): Numbers[] {
  return Array.from({ length: countOf(file, "num_fa_blk", limits.blocks, "face blocks") }, (_, index) => {
    const nodes = file.variable(`fbconn${index + 1}`);
    if (!nodes) return [];
    const [count = 0, width = 0] = nodes.shape;
    const values = nodes.read();
    return split(values, file.variable(`fbepecnt${index + 1}`)?.read() ?? new Int32Array(count).fill(width));
  }).flat();
}

function readPolyhedra(file: NetcdfFile, number: number, count: number, faces: Numbers[]): Elements {
  const faceCounts = required(file, `ebepecnt${number}`, 1).read([], 0, count);
  const nodes = new NumberList(Int32Array);
  const sizes = Int32Array.from(split(required(file, `facconn${number}`, 1).read(), faceCounts), (faceNumbers) => {
    const start = nodes.length;
    for (const faceNumber of faceNumbers) {
      const face = faces[faceNumber - 1];
      if (!face) throw damaged("a polyhedron refers to a face that does not exist");
      checkCount(4 * (nodes.length + face.length), limits.unpackedBytes, "bytes of polyhedra");
      nodes.pushAll(face);
      nodes.push(0);
    }
    return nodes.length - start;
  });
  return { nodes: nodes.toArray(), sizes };
}

function copyFromZero(nodes: Numbers, connectivity: Int32Array, start: number) {
  for (let i = 0; i < nodes.length; i++) connectivity[start + i] = nodes[i]! - 1;
}

export function readGeometry(file: NetcdfFile, blocks: ExodusBlock[], nodeCount: number, dimensions: number): Geometry {
  const faces = once(() => readFaces(file));
  let total = 0;
  const lists = blocks.map((block, index): Elements => {
    if (block.count === 0) return { nodes: new Int32Array(), sizes: 0 };
    const elements = readElements(block, index + 1);
    total += elements.nodes.length;
    checkCount(4 * total, limits.unpackedBytes, "bytes of connectivity");
    return elements;
  });

  function readElements(block: ExodusBlock, number: number): Elements {
    if (block.shape === shape.polyhedron) return readPolyhedra(file, number, block.count, faces());
    if (block.shape !== shape.polygon) {
      return { nodes: required(file, `connect${number}`, 2).read([], 0, block.count), sizes: block.nodesPerElement };
    }
    const sizes = required(file, `ebepecnt${number}`, 1).read([], 0, block.count);
    return { nodes: required(file, `connect${number}`, 1).read(), sizes };
  }

  const elementCount = blocks.reduce((sum, block) => sum + block.count, 0);
  const shapes = new Uint8Array(elementCount);
  const offsets = new Uint32Array(elementCount + 1);
  const connectivity = new Int32Array(total);
  for (const [index, { first, count, shape }] of blocks.entries()) {
    const { nodes, sizes } = lists[index]!;
    shapes.fill(shape.id, first, first + count);
    copyFromZero(nodes, connectivity, offsets[first]!);
    for (let i = 0; i < count; i++) {
      offsets[first + i + 1] = offsets[first + i]! + (typeof sizes === "number" ? sizes : sizes[i]!);
    }
    if (offsets[first + count]! - offsets[first]! !== nodes.length)
      throw damaged("a block's node counts do not add up");
  }
  return checkGeometry({ points: readPoints(file, nodeCount, dimensions), shapes, offsets, connectivity });
}
