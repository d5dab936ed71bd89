// https://docs.vtk.org/en/latest/vtk_file_formats/vtk_legacy_file_format.html
import { arrayFields, type DataArray } from "../mesh/array-fields";
import { GeometryBuilder } from "../mesh/geometry";
import { cutOff, damaged, limits, unreadable } from "../mesh/limits";
import type { Mesh } from "../mesh/mesh";
import type { Numbers } from "../mesh/numbers";
import { quote } from "../mesh/scanner";
import { decodeName, LegacyScanner } from "./legacy-scanner";
import {
  addCell,
  addGridCells,
  addGridPoints,
  addPolyhedron,
  type CellList,
  cellAt,
  POLYHEDRON,
  polyShapes,
  streamedFaces,
} from "./vtk-cells";

const datasets = ["polydata", "unstructured_grid", "structured_grid", "structured_points", "rectilinear_grid"];
const polyKeywords = ["vertices", "lines", "polygons", "triangle_strips"];
const fixedComponents = new Map(
  Object.entries({ vectors: 3, normals: 3, tensors: 9, tensors6: 6, global_ids: 1, pedigree_ids: 1, edge_flags: 1 }),
);

type Contents = {
  /** Points, cell types, and the sizes and axes of grids, by keyword. */
  numbers: Map<string, Numbers>;
  cells: Map<string, CellList>;
  arrays: DataArray[];
  /** What the arrays that follow belong to. Before the first such section they describe the whole data set. */
  section?: { location: DataArray["location"]; count: number };
};

function readArray(
  scanner: LegacyScanner,
  contents: Contents,
  name: string,
  components: number,
  type: string,
  tuples?: number,
) {
  const { section } = contents;
  const { values, labels } = scanner.array(tuples ?? section?.count ?? 0, components, type);
  if (!section || !values || values.length !== section.count * components) return;
  contents.arrays.push({ ...section, name: decodeName(name), components, labels, first: 0, values: () => values });
}

function readAttribute(scanner: LegacyScanner, contents: Contents, keyword: string) {
  const name = scanner.word();
  const readComponents = () => scanner.count("components", limits.variables);
  const colorType = scanner.isBinary ? "unsigned_char" : "float";
  if (fixedComponents.has(keyword)) readArray(scanner, contents, name, fixedComponents.get(keyword)!, scanner.word());
  else if (keyword === "color_scalars") readArray(scanner, contents, name, readComponents(), colorType);
  else if (keyword === "texture_coordinates") readArray(scanner, contents, name, readComponents(), scanner.word());
  else if (keyword === "lookup_table") scanner.values(4 * scanner.count("colours"), colorType);
  else if (keyword === "scalars") {
    const type = scanner.word();
    const start = scanner.position;
    const given = /^\d{1,4}$/.exec(scanner.line());
    if (scanner.accept("lookup_table")) scanner.word();
    else if (scanner.isBinary) scanner.position = start;
    readArray(scanner, contents, name, Number(given?.[0] ?? 1), type);
  } else if (keyword === "field") {
    for (let left = scanner.count("arrays", limits.variables); left > 0; left--) {
      const arrayName = scanner.word();
      if (arrayName === "NULL_ARRAY") continue;
      const [components, tuples] = [readComponents(), scanner.count("values")];
      readArray(scanner, contents, arrayName, components, scanner.word(), tuples);
    }
  } else throw damaged(`it has ${quote(keyword)} where a VTK keyword belongs`);
}

function readContents(scanner: LegacyScanner): Contents {
  const contents: Contents = { numbers: new Map(), cells: new Map(), arrays: [] };
  for (let keyword = scanner.word().toLowerCase(); keyword; keyword = scanner.word().toLowerCase()) {
    if (keyword === "points" || /^[xyz]_coordinates$/.test(keyword)) {
      const { values } = scanner.array(
        scanner.count("nodes", limits.nodes),
        keyword === "points" ? 3 : 1,
        scanner.word(),
      );
      if (values) contents.numbers.set(keyword, values);
    } else if (["dimensions", "origin", "spacing", "aspect_ratio"].includes(keyword)) {
      contents.numbers.set(keyword.replace("aspect_ratio", "spacing"), scanner.textNumbers(3, "float64"));
    } else if (keyword === "extent") {
      const extent = scanner.textNumbers(6, "float64");
      contents.numbers.set(
        "dimensions",
        Float64Array.from([0, 2, 4], (at) => extent[at + 1]! - extent[at]! + 1),
      );
    } else if (keyword === "cell_types") {
      contents.numbers.set(keyword, scanner.values(scanner.count("cells", limits.elements), "int"));
    } else if (keyword === "cells" || polyKeywords.includes(keyword)) {
      contents.cells.set(keyword, scanner.cells());
    } else if (keyword === "point_data" || keyword === "cell_data") {
      contents.section = { location: keyword === "point_data" ? "nodal" : "element", count: scanner.count("values") };
    } else readAttribute(scanner, contents, keyword);
  }
  return contents;
}

function addPoints(builder: GeometryBuilder, dataset: string, { numbers }: Contents) {
  const size = [...(numbers.get("dimensions") ?? [0, 0, 0])];
  if (dataset === "structured_points") {
    const [origin, spacing] = [numbers.get("origin") ?? [0, 0, 0], numbers.get("spacing") ?? [1, 1, 1]];
    addGridPoints(builder, size, (...at) => at.map((index, axis) => origin[axis]! + index * spacing[axis]!));
  } else if (dataset === "rectilinear_grid") {
    const axes = [..."xyz"].map((axis) => numbers.get(`${axis}_coordinates`) ?? []);
    if (axes.some((axis, at) => axis.length !== size[at])) throw cutOff("it lacks coordinates along an axis");
    addGridPoints(builder, size, (...at) => at.map((index, axis) => axes[axis]![index]!));
  } else if (numbers.has("points")) builder.points.pushAll(numbers.get("points")!);
  else throw cutOff("it has no POINTS");
  if (numbers.has("dimensions")) addGridCells(builder, size, 0);
}

function addCells(builder: GeometryBuilder, { cells, numbers }: Contents) {
  for (const [kind, keyword] of polyKeywords.entries()) {
    const list = cells.get(keyword);
    for (let cell = 0; list && cell < list.ends.length; cell++) builder.add(polyShapes[kind]!, cellAt(list, cell));
  }
  const list = cells.get("cells");
  if (!list) return;
  const types = numbers.get("cell_types") ?? [];
  if (types.length !== list.ends.length) throw cutOff("it lacks the types of its cells");
  for (let cell = 0; cell < types.length; cell++) {
    if (types[cell] === POLYHEDRON) addPolyhedron(builder, streamedFaces(cellAt(list, cell)), 0);
    else addCell(builder, types[cell]!, cellAt(list, cell), 0);
  }
}

export function readLegacyVtk(bytes: Buffer): Mesh {
  const scanner = new LegacyScanner(bytes);
  const version = /\d+\.\d+/.exec(scanner.line())?.[0] ?? "";
  const title = scanner.line().slice(0, 200);
  scanner.isBinary = scanner.accept("binary");
  if (!scanner.isBinary && !scanner.accept("ascii")) throw damaged("its third line is neither ASCII nor BINARY");
  const dataset = scanner.accept("dataset") ? scanner.word().toLowerCase() : "field";
  if (!datasets.includes(dataset)) {
    throw unreadable(`This VTK file holds ${quote(dataset)} data, not a grid or polygons. Save it as .vtu or .vtp.`);
  }
  const contents = readContents(scanner);
  const builder = new GeometryBuilder();
  addPoints(builder, dataset, contents);
  addCells(builder, contents);
  const encoding = `legacy VTK ${version}, ${scanner.isBinary ? "binary" : "ASCII"} ${dataset.replace("_", " ")}`;
  return builder.toMesh({ format: "vtk", encoding, title: title || undefined, fields: arrayFields(contents.arrays) });
}
