import loadOpenCascade, { type CadMesh, type CadNode, type CadResult } from "occt-import-js";
import { GeometryBuilder } from "../mesh/geometry";
import { checkCount, cutOff, damaged, limits, unreadable } from "../mesh/limits";
import { type Mesh, once } from "../mesh/mesh";
import { NumberList } from "../mesh/numbers";
import { shape } from "../mesh/shapes";

/** Fine enough that a cylinder's triangles hold its volume to about 0.1%. */
const meshing = {
  linearUnit: "millimeter",
  linearDeflectionType: "bounding_box_ratio",
  linearDeflection: 0.0005,
  angularDeflection: 0.15,
};
const UNCOLORED = [169, 174, 171];

const openCascade = once(() => loadOpenCascade({ print() {}, printErr() {} }));

/** Open CASCADE gives linear light. */
const toSrgb = (value: number) => 255 * (value <= 0.0031308 ? 12.92 * value : 1.055 * value ** (1 / 2.4) - 0.055);

/** A solid without a name of its own takes that of the nearest assembly that has one. */
function* partsOf(node: CadNode, meshes: CadMesh[], inherited = ""): Generator<CadMesh> {
  const name = node.name || inherited;
  for (const index of node.meshes) yield { ...meshes[index]!, name: meshes[index]!.name || name };
  for (const child of node.children) yield* partsOf(child, meshes, name);
}

function colorsOf({ attributes, index, color, brep_faces }: CadMesh): Uint8Array {
  const colors = new Uint8Array(attributes.position.array.length);
  for (const face of brep_faces) {
    const rgb = (face.color ?? color)?.map(toSrgb) ?? UNCOLORED;
    for (let at = 3 * face.first; at < 3 * (face.last + 1); at++) colors.set(rgb, 3 * index.array[at]!);
  }
  return colors;
}

function checkWhole(bytes: Buffer, format: "step" | "iges") {
  const end = bytes.toString("latin1", Math.max(0, bytes.length - 4096));
  if (format === "step" && !end.includes("END-ISO-10303-21")) throw cutOff("it does not end in END-ISO-10303-21");
  if (format === "iges" && !/T[ \d]{6}\d\W*$/.test(end)) throw cutOff("it has no closing line");
}

/** Meshes the exact shapes of a STEP or IGES file. Each placed part is a block, in millimetres. */
export async function readCad(bytes: Buffer, format: "step" | "iges"): Promise<Mesh> {
  checkWhole(bytes, format);
  const reader = await openCascade();
  let result: CadResult;
  try {
    result = (format === "step" ? reader.ReadStepFile : reader.ReadIgesFile)(bytes, meshing);
  } catch (cause) {
    throw damaged("its shapes could not be built", cause);
  }
  if (!result.success) throw damaged("its shapes could not be read");
  const parts = [...partsOf(result.root, result.meshes)].filter((part) => part.index.array.length > 0);
  if (parts.length === 0) {
    throw unreadable(
      "This file holds no solids or surfaces. If it is an assembly whose parts lie in other files, export it as one file.",
    );
  }
  const triangles = parts.reduce((sum, part) => sum + part.index.array.length / 3, 0);
  checkCount(triangles, limits.drawnFaces, "triangles");

  const builder = new GeometryBuilder();
  const colors = new NumberList(Uint8Array);
  const hasColors = parts.some((part) => part.color || part.brep_faces.some((face) => face.color));
  for (const part of parts) {
    const base = builder.nodeCount;
    const corners = part.index.array;
    builder.beginPart(part.name.slice(0, 200));
    builder.points.pushAll(part.attributes.position.array);
    for (let at = 0; at < corners.length; at += 3) builder.add(shape.triangle, corners.slice(at, at + 3), base);
    if (hasColors) colors.pushAll(colorsOf(part));
  }
  const description = { format, encoding: format.toUpperCase(), lengthUnit: "mm" };
  return builder.toMesh(description, hasColors ? colors.toArray() : undefined);
}
