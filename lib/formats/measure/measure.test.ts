import { describe, expect, test } from "vitest";
import { stretchedCube, writeExodusCube } from "@/test/support/make-exodus";
import { meshFixture } from "@/test/support/mesh-fixtures";
import { scratchFiles } from "@/test/support/scratch-files";
import { GeometryBuilder } from "../mesh/geometry";
import { inspectMesh } from "../mesh/inspect-mesh";
import { openModel } from "../mesh/model";
import { shape } from "../mesh/shapes";
import { cellsOf } from "./cells";
import { averageOverElements, integrate } from "./integrate";
import { locate, valueAt } from "./locate";
import { reorientedVolume } from "./reoriented-volume";
import { ShellMeasure } from "./shell-measure";

const scratch = scratchFiles();
const cube = (options) => ({ path: writeExodusCube(scratch(), { ...stretchedCube, ...options }), fileName: "cube.e" });

function oneElement(kind, points, nodes = points.map((_, at) => at)) {
  const builder = new GeometryBuilder();
  builder.points.pushAll(points.flat());
  builder.add(kind, nodes);
  return builder.toMesh({ format: "vtk", encoding: "" });
}

/** An element whose nodes lie at their natural coordinates, doubled along x and moved far away. */
function stretched(kind, nodeCount) {
  const [{ basis, places }] = cellsOf(oneElement(kind, Array(nodeCount).fill([0, 0, 0])).geometry(), 0);
  const natural = Array.from({ length: nodeCount }, (_, place) => basis.nodes[places.indexOf(place)]);
  return {
    natural,
    mesh: oneElement(
      kind,
      natural.map(([x, y, z]) => [1e6 + 2 * x, y, z]),
    ),
  };
}

describe.each([
  ["triangle6", 6, 1, 1 / 6],
  ["quad8", 8, 2, 1 / 3],
  ["quad9", 9, 2, 1 / 3],
  ["tetrahedron10", 10, 1 / 3, 1 / 10],
  ["exodusWedge15", 15, 1, 1 / 6],
  ["vtkWedge18", 18, 1, 1 / 6],
  ["exodusHexahedron20", 20, 2, 1 / 3],
  ["exodusHexahedron27", 27, 2, 1 / 3],
  ["vtkHexahedron27", 27, 2, 1 / 3],
])("a %s", (name, nodeCount, size, meanOfSquare) => {
  const { natural, mesh } = stretched(shape[name], nodeCount);
  const square = Float64Array.from(natural, ([x]) => x * x);

  test("has its size, and averages a quadratic field exactly", () => {
    const integrals = integrate(mesh.geometry());
    expect(integrals.sizes[0]).toBeCloseTo(size, 10);
    expect(averageOverElements(mesh.geometry(), integrals, square)[0]).toBeCloseTo(meanOfSquare, 10);
  });

  test("interpolates a quadratic field exactly, and only inside", () => {
    const z = mesh.dimension === 3 ? 0.2 : 0;
    const places = locate(mesh.geometry(), mesh.blocks, Float64Array.of(1e6 + 0.6, 0.1, z, 1e6 - 0.1, 0.1, z));
    expect(places.map((place) => valueAt(place, square, "nodal"))).toEqual([expect.closeTo(0.09, 8), NaN]);
  });
});

const corners = (text) => text.split(" ").map((digits) => [...digits].map(Number));
const box = corners("000 100 110 010 001 101 111 011");

test.each([
  ["a pyramid", shape.pyramid, corners("000 200 220 020 113"), undefined, 4],
  ["a hexahedron numbered the other way round", shape.hexahedron, box, [4, 5, 6, 7, 0, 1, 2, 3], 1],
  ["a hexahedron with one corner raised", shape.hexahedron, box.with(6, [1, 1, 2]), undefined, 1.25],
  ["a hexahedron collapsed to a wedge", shape.hexahedron, box, [0, 1, 2, 2, 4, 5, 6, 6], 0.5],
  ["a concave polygon", shape.polygon, corners("200 210 110 120 020 000"), undefined, 3],
  ["a bent line", shape.polyline, corners("000 300 340"), undefined, 7],
  ["a polyhedron", shape.polyhedron, box, [0, 1, 3, -1, 0, 1, 4, -1, 0, 3, 4, -1, 1, 3, 4, -1], 1 / 6],
])("%s has its size", (_, kind, points, nodes, size) => {
  expect(integrate(oneElement(kind, points, nodes).geometry()).sizes[0]).toBeCloseTo(size, 12);
});

test("every kind of cell that VTK writes reproduces a linear field at its centroid", async () => {
  const model = await openModel(meshFixture("every-cell.vtu"));
  const geometry = model.geometry();
  const along = [0, 1, 2].map((axis) => geometry.points.filter((_, at) => at % 3 === axis));
  const centroids = along.map((values) => averageOverElements(geometry, model.integrals(), values));
  const solids = [...model.integrals().sizes.keys()].filter((at) => cellsOf(geometry, at)[0]?.basis.dimension === 3);
  expect(solids.length).toBeGreaterThan(8);
  for (const first of solids) {
    const point = Float64Array.from(centroids, (values) => values[first]);
    const [place] = locate(geometry, [{ first, count: 1 }], point);
    expect(valueAt(place, along[0], "nodal")).toBeCloseTo(point[0], 8);
  }
});

test.each([
  ["a closed shell", "021 032 456 467 015 054 126 165 237 276 304 347", 1],
  ["a shell that faces inwards", "012 023 465 476 051 045 162 156 273 267 340 374", 1],
  ["a box without a lid", "021 032 015 054 126 165 237 276 304 347", null],
  ["a tube", "015 054 126 165 237 276 304 347", null],
  ["a sheet with two sides", "012 021", null],
])("the volume of %s is %s", (_, triangles, volume) => {
  const shell = new ShellMeasure();
  for (const [a, b, c] of corners(triangles))
    shell.add(
      box.flat().map((value) => value + 6e6),
      a,
      b,
      c,
    );
  expect(shell.volume).toEqual(volume && expect.closeTo(volume, 8));
});

test("a shell whose faces point every way has its volume, unless it is open", () => {
  const mixed = corners("012 032 456 476 015 054 162 165 237 276 304 374 304").flat();
  expect(reorientedVolume(box.flat(), mixed)).toBeCloseTo(1, 12);
  expect(reorientedVolume(box.flat(), mixed.slice(3))).toBeNull();
});

test("a block's mean is weighted by size, at a step and through time", async () => {
  const result = await inspectMesh({ ...cube(), variable: "temperature", block: "Cube", history: true });
  expect(result).toMatchObject({ mean: expect.closeTo(411, 9), block: { ids: [1], volume: expect.closeTo(1, 12) } });
  expect(result.history.map(({ mean }) => mean)).toEqual([300, expect.closeTo(355.5, 9), expect.closeTo(411, 9)]);
  await expect(inspectMesh({ ...cube(), block: 7 })).rejects.toThrow('no block "7". It has 1 ("cube")');
});

test("a line is interpolated, says where it leaves the mesh, and comes without the overview", async () => {
  const line = { from: [0, 0.3, 1], to: [1.2, 0.3, 1], samples: 5 };
  const result = await inspectMesh({ ...cube(), variable: "temperature", step: 1, line });
  expect(result.line.map(({ value }) => value)).toEqual([304, 334, 364, 394, null]);
  expect(result.line[1]).toMatchObject({ distance: 0.3, point: [0.3, 0.3, 1] });
  expect(result.notes).toEqual([expect.stringContaining("1 of the 5 points")]);
  expect(result).not.toHaveProperty("blocks");
});

test("a run is subtracted at the same time and place, even from another mesh with other steps", async () => {
  const warmer = { nodal: { temperature: (...at) => stretchedCube.nodal.temperature(...at) + 5 * at[0] } };
  const range = { min: expect.closeTo(0, 9), max: expect.closeTo(5, 9) };
  const subtract = (other) => inspectMesh({ ...cube(warmer), minus: cube(other), variable: "temperature" });
  expect(await subtract({})).toMatchObject({ range, notes: undefined });
  expect(await subtract({ cells: 3, steps: 5 })).toMatchObject({
    range,
    notes: [expect.stringContaining("meshes differ")],
  });
  expect((await subtract({ steps: 2 })).notes).toEqual([expect.stringContaining("does not reach time 0.2")]);
  await expect(subtract({ nodal: {} })).rejects.toThrow('The other run has no nodal variable "temperature"');
});
