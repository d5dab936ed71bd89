import { type FaceGroup, faceKinds, type MeshSurface } from "@/lib/contract/mesh";
import { sideFace } from "../exodus/side-face";
import { FaceList, frameOf } from "./face-list";
import { pointOf } from "./geometry";
import type { Block, MeshSet } from "./mesh";
import type { Model } from "./model";
import { type Face, facesOf, shapeOf } from "./shapes";

/** Larger node sets are thinned evenly, since one may hold every node of the mesh. */
const MAX_DRAWN_SET_NODES = 50_000;
/** By kind of face. */
const fewestNodes = [1, 2, 3, 6, 7];

function createCollector(model: Model) {
  const geometry = model.geometry();
  const { origin, size } = frameOf(model.bounds());
  const list = new FaceList();
  const groups: FaceGroup[] = [];
  /** For each node, its point in the surface plus one. */
  const points = new Uint32Array(model.nodeCount);

  function pointFor(node: number) {
    points[node] ||=
      1 +
      list.addPoint(
        node,
        pointOf(geometry, node).map((value, axis) => (value - origin[axis]!) / size),
      );
    return points[node]! - 1;
  }
  const isPlaced = (node: number) => points[node]! > 0 || pointOf(geometry, node).every(Number.isFinite);

  return {
    list,
    groups,
    add(face: Face | undefined, owner: number) {
      if (!face || face.nodes.length < fewestNodes[face.kind]! || !face.nodes.every(isPlaced)) return;
      list.addFace(face.kind, face.nodes.map(pointFor), owner);
    },
    group(kind: FaceGroup["kind"], { id, name, count }: Pick<MeshSet, "id" | "name" | "count">, addFaces: () => void) {
      const first = list.length;
      addFaces();
      if (count > 0) groups.push({ kind, id, name, size: count, first, count: list.length - first });
    },
  };
}

function blockAt(blocks: Block[], element: number): Block {
  let [low, high] = [0, blocks.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (blocks[middle]!.first <= element) low = middle;
    else high = middle - 1;
  }
  return blocks[low]!;
}

function collectFaces(model: Model) {
  const geometry = model.geometry();
  const { list, groups, add, group } = createCollector(model);
  const addNode = (node: number, owner: number) => add({ kind: faceKinds.point, nodes: [node] }, owner);
  const skin = model.skin().faces;
  let next = 0;
  for (const block of model.blocks) {
    group("block", block, () => {
      for (let element = block.first; element < block.first + block.count; element++) {
        const isSolid = shapeOf(geometry, element).dimension === 3;
        if (isSolid && skin[next] !== element) continue;
        const faces = facesOf(geometry, element);
        if (!isSolid) for (const face of faces) add(face, element);
        for (; skin[next] === element; next += 2) add(faces[skin[next + 1]!], element);
      }
    });
  }
  if (model.elementCount === 0) {
    group("block", { id: 1, name: "Points", count: model.nodeCount }, () => {
      for (let node = 0; node < model.nodeCount; node++) addNode(node, 0);
    });
  }
  for (const set of model.sideSets) {
    group("sideSet", set, () => {
      const sides = set.sides();
      for (const [at, element] of set.members().entries()) {
        add(sideFace(model, blockAt(model.blocks, element).type, element, sides[at]!), set.first + at);
      }
    });
  }
  for (const set of model.nodeSets) {
    group("nodeSet", set, () => {
      const stride = Math.ceil(set.count / MAX_DRAWN_SET_NODES);
      for (let at = 0; at < set.count; at += stride) addNode(set.members()[at]!, set.first + at);
    });
  }
  return { faces: list.toFaces(), groups };
}

/** Everything that the viewer needs before it asks for values. */
export function buildSurface(model: Model): MeshSurface {
  const { faces, groups } = collectFaces(model);
  const { colors } = model.geometry();
  return {
    ...faces,
    colors:
      colors &&
      new Uint8Array(faces.positions.length).map((_, at) => colors[3 * faces.nodes[Math.floor(at / 3)]! + (at % 3)]!),
    summary: {
      nodes: model.nodeCount,
      elements: model.elementCount,
      bounds: model.bounds(),
      ...frameOf(model.bounds()),
      format: model.format,
      hasSolids: model.dimension === 3,
      times: model.times,
      variables: model.variables.all.map(({ name, location, group, part }) => ({ name, location, group, part })),
      vectors: model.variables.vectors,
      groups,
      lengthUnit: model.lengthUnit,
      piece: model.piece,
    },
  };
}
