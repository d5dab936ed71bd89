import {
  type Document,
  GLB_BUFFER,
  type GLTF,
  type JSONDocument,
  Logger,
  MathUtils,
  type Node,
  NodeIO,
  type Primitive,
} from "@gltf-transform/core";
import { ALL_EXTENSIONS, type InstancedMesh } from "@gltf-transform/extensions";
import draco from "draco3dgltf";
import { MeshoptDecoder } from "meshoptimizer";
import { Color, Matrix4, Vector3 } from "three";
import { isAppError } from "@/lib/errors";
import { GeometryBuilder } from "../mesh/geometry";
import { checkCount, cutOff, damaged, limits, unreadable } from "../mesh/limits";
import type { Mesh } from "../mesh/mesh";
import { NumberList } from "../mesh/numbers";
import { shape } from "../mesh/shapes";

const [POINTS, LINES, LINE_LOOP, LINE_STRIP, TRIANGLES, TRIANGLE_STRIP] = [0, 1, 2, 3, 4, 5];
const MAX_SCENE_NODES = 1_000_000;
/** The widest accessor, a 4 by 4 matrix of floats, is rare; this is a vector of four. */
const BYTES_PER_ENTRY = 16;

/** The library's own splitting refuses chunks that are not padded, which some writers leave so. */
function splitChunks(bytes: Buffer): JSONDocument {
  if (bytes.length < 20 || bytes.readUInt32LE(8) > bytes.length) throw cutOff("it is shorter than its header says");
  if (bytes.readUInt32LE(4) !== 2) throw unreadable("This file is not glTF 2.0. Export it again as glTF 2.0.");
  const jsonEnd = 20 + bytes.readUInt32LE(12);
  const json: GLTF.IGLTF = JSON.parse(bytes.toString("utf8", 20, jsonEnd));
  if (json.buffers?.some(({ uri }) => uri && !uri.startsWith("data:"))) {
    throw unreadable("This GLB keeps its geometry in other files. Export it with everything embedded.");
  }
  return { json, resources: { [GLB_BUFFER]: new Uint8Array(bytes.subarray(jsonEnd + 8)) } };
}

async function readDocument(bytes: Buffer): Promise<Document> {
  const io = new NodeIO().setLogger(new Logger(Logger.Verbosity.SILENT)).registerExtensions(ALL_EXTENSIONS);
  const contents = splitChunks(bytes);
  const { accessors = [], bufferViews = [], extensionsUsed = [], nodes = [] } = contents.json;
  const entries = accessors.reduce((sum, { count }) => sum + count, 0);
  checkCount(entries * BYTES_PER_ENTRY, limits.unpackedBytes, "bytes of unpacked data");
  checkCount(
    bufferViews.reduce((sum, view) => sum + view.byteLength, 0),
    limits.unpackedBytes,
    "bytes of unpacked data",
  );
  checkCount(nodes.length, MAX_SCENE_NODES, "objects");
  if (extensionsUsed.includes("KHR_draco_mesh_compression")) {
    io.registerDependencies({ "draco3d.decoder": await draco.createDecoderModule() });
  }
  await MeshoptDecoder.ready;
  return io.registerDependencies({ "meshopt.decoder": MeshoptDecoder }).readJSON(contents);
}

function addElements(builder: GeometryBuilder, mode: number, nodes: number[], base: number) {
  if (mode === POINTS) builder.add(shape.points, nodes, base);
  else if (mode === LINE_STRIP) builder.add(shape.polyline, nodes, base);
  else if (mode === LINE_LOOP) builder.add(shape.polyline, [...nodes, ...nodes.slice(0, 1)], base);
  else if (mode === TRIANGLE_STRIP) builder.add(shape.strip, nodes, base);
  else if (mode === LINES) {
    for (let at = 0; at + 2 <= nodes.length; at += 2) builder.add(shape.polyline, nodes.slice(at, at + 2), base);
  } else if (mode === TRIANGLES) {
    for (let at = 0; at + 3 <= nodes.length; at += 3) builder.add(shape.triangle, nodes.slice(at, at + 3), base);
  } else {
    for (let at = 2; at < nodes.length; at++)
      builder.add(shape.triangle, [nodes[0]!, nodes[at - 1]!, nodes[at]!], base);
  }
}

function addPrimitive(builder: GeometryBuilder, colors: NumberList<Uint8Array>, primitive: Primitive, matrix: Matrix4) {
  const positions = primitive.getAttribute("POSITION");
  if (!positions) return;
  const base = builder.nodeCount;
  const tints = primitive.getAttribute("COLOR_0");
  const material = new Color().fromArray(primitive.getMaterial()?.getBaseColorFactor() ?? [1, 1, 1]);
  const [point, color] = [new Vector3(), new Color()];
  for (let node = 0; node < positions.getCount(); node++) {
    builder.points.pushAll(point.fromArray(positions.getElement(node, [])).applyMatrix4(matrix).toArray());
    color
      .fromArray(tints?.getElement(node, []) ?? [1, 1, 1])
      .multiply(material)
      .convertLinearToSRGB();
    colors.pushAll([color.r * 255 + 0.5, color.g * 255 + 0.5, color.b * 255 + 0.5]);
  }
  const indices = primitive.getIndices()?.getArray();
  const nodes = indices ? Array.from(indices) : Array.from({ length: positions.getCount() }, (_, node) => node);
  addElements(builder, primitive.getMode(), nodes, base);
}

const instancesOf = (node: Node) => node.getExtension<InstancedMesh>("EXT_mesh_gpu_instancing");
const copyCount = (node: Node) => instancesOf(node)?.listAttributes()[0]?.getCount() ?? 1;

/** Where each copy of the node's mesh stands. */
function placementsOf(node: Node): Matrix4[] {
  const world = new Matrix4().fromArray(node.getWorldMatrix());
  return Array.from({ length: copyCount(node) }, (_, copy) => {
    const part = <Value extends number[]>(name: string, value: Value) =>
      instancesOf(node)?.getAttribute(name)?.getElement(copy, value) ?? value;
    const local = new Matrix4();
    MathUtils.compose(
      part("TRANSLATION", [0, 0, 0]),
      part("ROTATION", [0, 0, 0, 1]),
      part("SCALE", [1, 1, 1]),
      local.elements,
    );
    return local.premultiply(world);
  });
}

function toMesh(document: Document): Mesh {
  const root = document.getRoot();
  const nodes: Node[] = [];
  (root.getDefaultScene() ?? root.listScenes()[0])?.traverse((node) => node.getMesh() && nodes.push(node));
  // Instances let a small file stand for a huge model, so they are counted before any is made.
  const total = (size: (primitive: Primitive) => number) =>
    nodes.reduce(
      (sum, node) =>
        sum +
        copyCount(node) *
          node
            .getMesh()!
            .listPrimitives()
            .reduce((own, primitive) => own + size(primitive), 0),
      0,
    );
  checkCount(
    total((primitive) => primitive.getAttribute("POSITION")?.getCount() || 1),
    limits.nodes,
    "nodes",
  );
  checkCount(
    total((primitive) => Math.ceil((primitive.getIndices()?.getCount() ?? 0) / 3)),
    limits.elements,
    "triangles",
  );

  const builder = new GeometryBuilder();
  const colors = new NumberList(Uint8Array);
  for (const node of nodes) {
    const mesh = node.getMesh()!;
    builder.beginPart(String(node.getName() || mesh.getName()).slice(0, 200));
    for (const matrix of placementsOf(node)) {
      for (const primitive of mesh.listPrimitives()) addPrimitive(builder, colors, primitive, matrix);
    }
  }
  const rgb = colors.toArray();
  return builder.toMesh(
    { format: "glb", encoding: "glTF 2.0 binary" },
    rgb.some((value) => value < 255) ? rgb : undefined,
  );
}

/** The default scene in its rest pose, with the colours of its materials and vertices but no textures. */
export async function readGlb(bytes: Buffer): Promise<Mesh> {
  try {
    return toMesh(await readDocument(bytes));
  } catch (error) {
    if (isAppError(error)) throw error;
    const { message } = error as Error;
    if (/required extension/.test(message)) throw unreadable(`This GLB cannot be read. ${message.slice(0, 200)}`);
    throw damaged("its glTF structure cannot be read", error);
  }
}
