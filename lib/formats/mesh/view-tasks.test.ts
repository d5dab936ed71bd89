import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { stretchedCube, writeExodusCube } from "@/test/support/make-exodus";
import { scratchFiles } from "@/test/support/scratch-files";
import { decodePacket } from "./packet";
import { probeMesh, readMeshRange, readMeshSection, readMeshStep, writeMeshSurface } from "./view-tasks";

const scratch = scratchFiles();
const FAR = 6_270_000;
const file = { path: writeExodusCube(scratch(), { ...stretchedCube, cells: 4, offset: FAR }), fileName: "cube.e" };
const surfacePath = scratch();
let surface;

beforeAll(async () => {
  await writeMeshSurface({ ...file, outputPath: surfacePath }, { reportProgress() {} });
  surface = decodePacket(new Uint8Array(readFileSync(surfacePath)).buffer);
});

test("the surface has the skin and the sets, and loses nothing far from the origin", () => {
  expect(surface.summary.groups.map(({ kind, count }) => [kind, count])).toEqual([
    ["block", 96],
    ["sideSet", 16],
    ["nodeSet", 1],
  ]);
  expect(surface.nodes.length).toBe(5 ** 3 - 3 ** 3);
  expect(surface.summary.origin).toEqual([FAR + 0.5, FAR + 0.5, FAR + 0.5]);
  expect(new Set(surface.positions)).toEqual(new Set([-0.5, -0.25, 0, 0.25, 0.5]));
  const side = surface.corners.subarray(surface.offsets[96], surface.offsets[112]);
  expect(new Set(Array.from(side, (point) => surface.positions[3 * point]))).toEqual(new Set([-0.5]));
});

test("a step has the values and displacements of the surface's own points", async () => {
  const step = decodePacket(
    (await readMeshStep({ ...file, surfacePath, step: 1, variable: "temperature", deform: "disp" })).buffer,
  );
  expect(step.range).toEqual({ min: 300, max: 411 });
  for (let point = 0; point < surface.nodes.length; point++) {
    const [x, y, z] = surface.positions.slice(3 * point, 3 * point + 3).map((value) => value + 0.5);
    expect([step.values[point], step.displacements[3 * point]]).toEqual([300 + 100 * x + 10 * y + z, 0.25 * x]);
  }
});

test("an element variable has a value for each face of a block, and none for the sets", async () => {
  const { values } = decodePacket(
    (await readMeshStep({ ...file, surfacePath, step: 2, variable: "stress_xx" })).buffer,
  );
  expect([...values]).toEqual(Array.from(surface.owners, (owner, face) => (face < 96 ? 2 * owner : NaN)));
});

test("a section cuts the deformed mesh and interpolates inside it", async () => {
  const cut = { axis: 0, position: 0.1, step: 2, variable: "temperature", deform: "disp", scale: 2 };
  const { kinds, positions, values } = decodePacket((await readMeshSection({ ...file, ...cut })).buffer);
  expect(kinds.length).toBe(16);
  for (const [point, value] of values.entries()) {
    const [x, y, z] = positions.slice(3 * point, 3 * point + 3).map((along) => along + 0.5);
    expect(x).toBeCloseTo(0.6);
    // The cube is twice as long at this step and scale, so the plane meets what was at x = 0.3.
    expect(value).toBeCloseTo(300 + 2 * (30 + 10 * y + z), 2);
  }
});

test("a range covers all steps, and a probe gives a place with its history", async () => {
  expect(await readMeshRange({ ...file, variable: "temperature" })).toEqual({ min: 300, max: 522 });
  expect(await probeMesh({ ...file, variable: "temperature", location: "nodal", index: 4 })).toEqual({
    node: 5,
    point: [FAR + 1, FAR, FAR],
    values: [300, 400, 500],
  });
});
