import { Document, NodeIO } from "@gltf-transform/core";
import { KHRDracoMeshCompression } from "@gltf-transform/extensions";
import draco from "draco3dgltf";

const corners = [0, 0, 0, 1, 0, 0, 0, 2, 0];

export const asciiStl = `solid part one\nfacet normal 0 0 1\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 2 0\nendloop\nendfacet\nendsolid part one\n`;

/** One triangle, under a header that claims `count`. */
export function binaryStl(count = 1) {
  const numbers = [Uint32Array.of(count), Float32Array.of(0, 0, 1, ...corners), Uint16Array.of(0)];
  return Buffer.concat([Buffer.from("solid".padEnd(80)), ...numbers.map(({ buffer }) => Buffer.from(buffer))]);
}

export const obj =
  "# a square and a triangle\nv 0 0 0\nv 1 0 0\nv 1 2 0\nv 0 2 0\nvn 0 0 1\no square\nf 1//1 2//1 \\\n 3//1 4//1\ng rest\nf -1 -2 -3\nl 1 3\n";

/** A red triangle, placed twice: once as it is, and once doubled and moved to z = 5. */
export async function glb({ compressed = false } = {}) {
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setType(type).setArray(array).setBuffer(buffer);
  const primitive = document
    .createPrimitive()
    .setAttribute("POSITION", accessor("VEC3", Float32Array.from(corners)))
    .setIndices(accessor("SCALAR", Uint16Array.of(0, 1, 2)))
    .setMaterial(document.createMaterial().setBaseColorFactor([1, 0, 0, 1]));
  const mesh = document.createMesh("triangle").addPrimitive(primitive);
  const moved = document.createNode().setTranslation([0, 0, 5]);
  moved.addChild(document.createNode("large").setMesh(mesh).setScale([2, 2, 2]));
  document.createScene().addChild(document.createNode().setMesh(mesh)).addChild(moved);
  const io = new NodeIO().registerExtensions([KHRDracoMeshCompression]);
  if (compressed) {
    document.createExtension(KHRDracoMeshCompression).setRequired(true);
    io.registerDependencies({ "draco3d.encoder": await draco.createEncoderModule() });
  }
  return Buffer.from(await io.writeBinary(document));
}
