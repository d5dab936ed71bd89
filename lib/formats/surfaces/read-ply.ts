import { arrayFields, type DataArray } from "../mesh/array-fields";
import { GeometryBuilder } from "../mesh/geometry";
import { checkCount, cutOff, damaged, limits } from "../mesh/limits";
import type { Mesh } from "../mesh/mesh";
import { bytesPer, NumberList, type NumberType } from "../mesh/numbers";
import { quote, Scanner } from "../mesh/scanner";
import { shape } from "../mesh/shapes";

type Property = { name: string; type: NumberType; lengthType?: NumberType; values: NumberList<Float64Array> };
type Element = { name: string; count: number; properties: Property[] };
type ReadValue = (type: NumberType) => number;

const getters = {
  char: ["int8", "getInt8"],
  uchar: ["uint8", "getUint8"],
  short: ["int16", "getInt16"],
  ushort: ["uint16", "getUint16"],
  int: ["int32", "getInt32"],
  uint: ["uint32", "getUint32"],
  float: ["float32", "getFloat32"],
  double: ["float64", "getFloat64"],
} as const;

function typeNamed(name = ""): NumberType {
  const found = Object.entries(getters).find(([alias, [type]]) => name === alias || name === type);
  if (!found) throw damaged(`its header has the unknown type ${quote(name)}`);
  return found[1][0];
}

function readHeader(scanner: Scanner) {
  const elements: Element[] = [];
  let format = "";
  for (let line = scanner.line(), declared = 0; line !== "end_header"; line = scanner.line()) {
    if (scanner.remaining === 0) throw cutOff("its header does not end");
    const [keyword, first = "", ...rest] = line.split(/\s+/);
    if (keyword === "format") format = first;
    if (keyword === "element" || keyword === "property") checkCount(++declared, limits.variables, "properties");
    if (keyword === "element") {
      elements.push({
        name: first,
        count: checkCount(Number(rest[0]), limits.nodes, `${quote(first)} entries`),
        properties: [],
      });
    } else if (keyword === "property") {
      const types =
        first === "list" ? { lengthType: typeNamed(rest[0]), type: typeNamed(rest[1]) } : { type: typeNamed(first) };
      elements.at(-1)?.properties.push({ name: rest.at(-1) ?? "", ...types, values: new NumberList(Float64Array) });
    }
  }
  return { format, elements };
}

function createValueReader(scanner: Scanner, format: string): ReadValue {
  if (format === "ascii") return (type) => (type === "float32" ? Math.fround(scanner.number()) : scanner.number());
  if (!/^binary_(little|big)_endian$/.test(format)) throw damaged(`its header has the unknown format ${quote(format)}`);
  const view = new DataView(scanner.bytes.buffer, scanner.bytes.byteOffset);
  const methods = new Map<NumberType, (typeof getters)[keyof typeof getters][1]>(Object.values(getters));
  const littleEndian = format === "binary_little_endian";
  return (type) => {
    scanner.expect(bytesPer(type));
    const value = view[methods.get(type)!](scanner.position, littleEndian);
    scanner.position += bytesPer(type);
    return value;
  };
}

/** In a list of strips, -1 ends one and begins the next. */
function addStrips(builder: GeometryBuilder, nodes: number[]) {
  for (let start = 0; start < nodes.length; ) {
    const found = nodes.indexOf(-1, start);
    const end = found < 0 ? nodes.length : found;
    builder.add(shape.strip, nodes.slice(start, end));
    start = end + 1;
  }
}

function readElement(
  { name, count, properties }: Element,
  scanner: Scanner,
  read: ReadValue,
  builder: GeometryBuilder,
) {
  scanner.expect(count * properties.length);
  for (let entry = 0; entry < count && properties.length > 0; entry++) {
    for (const { name: property, type, lengthType, values } of properties) {
      if (!lengthType) {
        values.push(read(type));
        continue;
      }
      const length = checkCount(read(lengthType), limits.nodes, "corners in one face");
      scanner.expect(length);
      const list = Array.from({ length }, () => read(type));
      if (!property.startsWith("vertex_ind")) continue;
      if (name === "face") builder.add(shape.polygon, list);
      if (name === "tristrips") addStrips(builder, list);
    }
  }
}

const columnOf = (element: Element | undefined, name: string) =>
  element?.properties.find((property) => property.name === name && !property.lengthType);

function readColors(vertex: Element): Uint8Array | undefined {
  const channels = ["red", "green", "blue"].map(
    (name) => columnOf(vertex, name) ?? columnOf(vertex, `diffuse_${name}`),
  );
  if (!channels.every((channel) => channel !== undefined)) return undefined;
  const scale = { float32: 255, float64: 255, uint16: 1 / 257 }[channels[0]!.type as string] ?? 1;
  return new Uint8Array(3 * vertex.count).map((_, at) => channels[at % 3]!.values.values[Math.floor(at / 3)]! * scale);
}

function listArrays(element: Element | undefined, location: DataArray["location"]): DataArray[] {
  const columns = element?.properties.filter(({ name, lengthType }) => !lengthType && !/^[xyz]$/.test(name)) ?? [];
  return columns.map(({ name, values }) => ({
    name,
    location,
    components: 1,
    first: 0,
    count: values.length,
    values: () => values.toArray(),
  }));
}

export function readPly(bytes: Buffer): Mesh {
  const scanner = new Scanner(bytes);
  const { format, elements } = readHeader(scanner);
  const read = createValueReader(scanner, format);
  const builder = new GeometryBuilder();
  for (const element of elements) readElement(element, scanner, read, builder);

  const [vertex, face, edge] = ["vertex", "face", "edge"].map((name) =>
    elements.find((element) => element.name === name),
  );
  const axes = [..."xyz"].map((axis) => columnOf(vertex, axis)?.values.toArray());
  if (!vertex || !axes[0] || !axes[1]) throw damaged("its vertices have no x and y");
  for (let node = 0; node < vertex.count; node++) builder.points.pushAll(axes.map((axis) => axis?.[node] ?? 0));
  const [from, to] = ["vertex1", "vertex2"].map((name) => columnOf(edge, name)?.values.toArray());
  for (let line = 0; from && to && line < from.length; line++) builder.add(shape.polyline, [from[line]!, to[line]!]);

  const fields = arrayFields([...listArrays(vertex, "nodal"), ...listArrays(face, "element")]);
  return builder.toMesh({ format: "ply", encoding: `PLY, ${format.replaceAll("_", " ")}`, fields }, readColors(vertex));
}
