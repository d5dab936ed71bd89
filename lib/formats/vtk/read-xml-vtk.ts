// https://docs.vtk.org/en/latest/vtk_file_formats/vtkxml_file_format.html
import { arrayFields, type DataArray } from "../mesh/array-fields";
import { GeometryBuilder } from "../mesh/geometry";
import { checkCount, damaged, limits, unreadable } from "../mesh/limits";
import type { Mesh } from "../mesh/mesh";
import type { Numbers } from "../mesh/numbers";
import { quote } from "../mesh/scanner";
import {
  addCell,
  addGridCells,
  addGridPoints,
  addPolyhedron,
  type CellList,
  cellAt,
  gridNodeCount,
  POLYHEDRON,
  polyShapes,
  streamedFaces,
} from "./vtk-cells";
import { createArrayReader, isNumeric } from "./xml-arrays";
import { childOf, readXmlDocument, type XmlElement } from "./xml-document";

type Piece = {
  dataset: XmlElement;
  element: XmlElement;
  builder: GeometryBuilder;
  /** The number of nodes in earlier pieces. */
  base: number;
  read: ReturnType<typeof createArrayReader>;
};

const named = (parent: XmlElement | undefined, name: string) =>
  parent?.children.find((child) => child.attributes.Name === name);
const numbersIn = (attribute: string | undefined) => attribute?.trim().split(/\s+/).map(Number);
const countOf = ({ element }: Piece, what: string, limit: number) =>
  checkCount(Number(element.attributes[`NumberOf${what}`] ?? 0), limit, what.toLowerCase());

function addPoints({ element, builder, read }: Piece, count: number) {
  builder.points.pushAll(read(childOf(childOf(element, "Points"), "DataArray"), 3 * count));
}

function readList(
  { read }: Piece,
  parent: XmlElement | undefined,
  count: number,
  nodes = "connectivity",
  offsets = "offsets",
): CellList {
  const ends = read(named(parent, offsets), count);
  return { ends, nodes: read(named(parent, nodes), ends.at(-1) ?? 0) };
}

/** Gives the faces of each polyhedron, which VTK stored as a stream before file version 2.3 and as lists since. */
function readPolyhedra(piece: Piece, cells: XmlElement | undefined, count: number): (cell: number) => Numbers[] {
  const highest = (values: Numbers) => (values as Float64Array).reduce((most, value) => Math.max(most, value), 0);
  if (named(cells, "faceoffsets")) {
    // Other cells have -1 in place of the end of the last polyhedron.
    const ends = Float64Array.from(piece.read(named(cells, "faceoffsets"), count));
    for (let cell = 0; cell < count; cell++) ends[cell] = Math.max(ends[cell]!, ends[cell - 1] ?? 0);
    const nodes = piece.read(named(cells, "faces"), highest(ends));
    return (cell) => streamedFaces(cellAt({ nodes, ends }, cell));
  }
  const owned = readList(piece, cells, count, "polyhedron_to_faces", "polyhedron_offsets");
  const faces = readList(piece, cells, highest(owned.nodes) + 1, "face_connectivity", "face_offsets");
  return (cell) => Array.from(cellAt(owned, cell), (face) => cellAt(faces, face));
}

function addUnstructured(piece: Piece) {
  addPoints(piece, countOf(piece, "Points", limits.nodes));
  const count = countOf(piece, "Cells", limits.elements);
  const cells = childOf(piece.element, "Cells");
  const list = readList(piece, cells, count);
  const types = piece.read(named(cells, "types"), count);
  const facesOf = types.includes(POLYHEDRON) ? readPolyhedra(piece, cells, count) : () => [];
  for (let cell = 0; cell < count; cell++) {
    if (types[cell] === POLYHEDRON) addPolyhedron(piece.builder, facesOf(cell), piece.base);
    else addCell(piece.builder, types[cell]!, cellAt(list, cell), piece.base);
  }
}

function addPolygonal(piece: Piece) {
  addPoints(piece, countOf(piece, "Points", limits.nodes));
  for (const [kind, name] of ["Verts", "Lines", "Polys", "Strips"].entries()) {
    const list = readList(piece, childOf(piece.element, name), countOf(piece, name, limits.elements));
    for (let cell = 0; cell < list.ends.length; cell++)
      piece.builder.add(polyShapes[kind]!, cellAt(list, cell), piece.base);
  }
}

function addGrid(piece: Piece) {
  const { dataset, element, builder } = piece;
  const extent = numbersIn(element.attributes.Extent) ?? [];
  const size = [0, 2, 4].map((at) => extent[at + 1]! - extent[at]! + 1);
  const count = gridNodeCount(size);
  if (dataset.name === "StructuredGrid") addPoints(piece, count);
  else if (dataset.name === "RectilinearGrid") {
    const axes = size.map((length, axis) => piece.read(childOf(element, "Coordinates")?.children[axis], length));
    addGridPoints(builder, size, (...at) => at.map((index, axis) => axes[axis]![index]!));
  } else {
    const origin = numbersIn(dataset.attributes.Origin) ?? [0, 0, 0];
    const spacing = numbersIn(dataset.attributes.Spacing) ?? [1, 1, 1];
    const direction = numbersIn(dataset.attributes.Direction) ?? [1, 0, 0, 0, 1, 0, 0, 0, 1];
    addGridPoints(builder, size, (...at) => {
      const along = at.map((index, axis) => (extent[2 * axis]! + index) * spacing[axis]!);
      return [0, 1, 2].map((row) =>
        along.reduce((sum, value, axis) => sum + value * direction[3 * row + axis]!, origin[row]!),
      );
    });
  }
  addGridCells(builder, size, piece.base);
}

/** The values are unpacked when first asked for. */
function listArrays(
  { element, read }: Piece,
  location: DataArray["location"],
  first: number,
  end: number,
): DataArray[] {
  const arrays = childOf(element, location === "nodal" ? "PointData" : "CellData")?.children ?? [];
  return arrays.filter(isNumeric).map((array) => {
    const components = checkCount(Number(array.attributes.NumberOfComponents || 1), limits.variables, "components");
    const labels = Array.from({ length: components }, (_, index) => array.attributes[`ComponentName${index}`]);
    const [name, count] = [array.attributes.Name ?? "", end - first];
    return { name, location, components, labels, first, count, values: () => read(array, count * components) };
  });
}

const adders = new Map([
  ["UnstructuredGrid", addUnstructured],
  ["PolyData", addPolygonal],
  ["StructuredGrid", addGrid],
  ["RectilinearGrid", addGrid],
  ["ImageData", addGrid],
]);

export function readXmlVtk(bytes: Buffer): Mesh {
  const document = readXmlDocument(bytes);
  const type = document.root.attributes.type ?? "";
  const add = adders.get(type);
  if (!add) {
    throw unreadable(
      `This VTK file is of type ${quote(type)}, which lists other files or is not supported. Upload one of its pieces, or merge them into one .vtu.`,
    );
  }
  const dataset = childOf(document.root, type);
  if (!dataset) throw damaged(`it lacks its ${type} element`);
  const builder = new GeometryBuilder();
  const read = createArrayReader(document);
  const arrays = dataset.children
    .filter((element) => element.name === "Piece")
    .flatMap((element) => {
      const piece = { dataset, element, builder, read, base: builder.nodeCount };
      const firstElement = builder.elementCount;
      add(piece);
      checkCount(builder.nodeCount, limits.nodes, "nodes");
      return [
        ...listArrays(piece, "nodal", piece.base, builder.nodeCount),
        ...listArrays(piece, "element", firstElement, builder.elementCount),
      ];
    });
  return builder.toMesh({ format: "vtk", encoding: `VTK XML ${type}`, fields: arrayFields(arrays) });
}
