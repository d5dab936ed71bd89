import { execFileSync, spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { hasSamples, samplePath, samples } from "@/test/support/samples";
import { inspectMesh } from "../mesh/inspect-mesh";
import { openModel } from "../mesh/model";
import { createRegion } from "../mesh/regions";
import { shapes } from "../mesh/shapes";

const python = process.env.VTK_PYTHON ?? "python3";
const hasVtk = spawnSync(python, ["-c", "import vtkmodules.vtkFiltersParallel"]).status === 0;

/**
 * As shares of the size, and of the variable's range. VTK integrates over warped and curved elements as flat pieces, and
 * counts an inverted one as negative, so its exact formulas for single cells are the stricter check.
 */
const tolerances = { linear: { size: 3e-3, mean: 2e-5, line: 1e-4 }, curved: { size: 0.04, mean: 3e-3, line: 1e-3 } };
const EXACT = 1e-6;

async function measure(name) {
  const file = { path: samplePath(name), fileName: name };
  const model = await openModel(file);
  const size = createRegion(model).weigh()?.size;
  const isCurved = model.geometry().shapes.some((id) => shapes[id].nodeCount > 2 ** shapes[id].dimension);
  const { min, max } = model.bounds();
  const at = (shares) => min.map((low, axis) => low + shares[axis] * (max[axis] - low));
  const line = { from: at([0.13, 0.21, 0.17]), to: at([0.91, 0.83, 0.79]), samples: 40 };
  for (const { name: variable, location, group } of model.variables.all) {
    if (group || !["nodal", "element"].includes(location) || /([xyz]|id)$/i.test(variable)) continue;
    const { range, mean, meanOver } = await inspectMesh({ ...file, variable });
    if (!(range?.max > range?.min)) continue;
    const values = (await inspectMesh({ ...file, variable, line })).line.map(({ value }) => value);
    const ours = { size: Object.values(meanOver)[0], mean, values, spread: range.max - range.min };
    return { name, isCurved, question: { path: file.path, variable, location, ...line }, ...ours };
  }
  return { name, isCurved, question: { path: file.path }, size };
}

test.skipIf(!hasSamples || !hasVtk)("sizes, means and lines agree with VTK on every sample", async () => {
  const names = [...samples("exodus/").filter(([, { vtk }]) => vtk?.reads), ...samples("mesh/")]
    .map(([name]) => name)
    .filter((name) => /^exodus|\.vt.$/.test(name));
  const ours = [];
  for (const name of names) ours.push(await measure(name));
  const input = JSON.stringify(ours.map(({ question }) => question));
  const theirs = JSON.parse(String(execFileSync(python, ["test/support/integrate-mesh.py"], { input, stdio: "pipe" })));

  expect(ours.filter(({ values }) => values?.some((value) => value !== null)).length).toBeGreaterThan(9);
  expect(theirs.filter(({ exactSize }) => exactSize).length).toBeGreaterThan(15);
  for (const [at, { name, isCurved, question, size, mean, values = [], spread }] of ours.entries()) {
    const vtk = theirs[at];
    const tolerance = isCurved ? tolerances.curved : tolerances.linear;
    if (vtk.exactSize) expect.soft(Math.abs(size / vtk.exactSize - 1), `the exact size of ${name}`).toBeLessThan(EXACT);
    if (vtk.exactMean !== undefined)
      expect.soft(Math.abs(mean - vtk.exactMean) / spread, `the exact mean of ${name}`).toBeLessThan(EXACT);
    // VTK cannot integrate over a line of three nodes.
    if (vtk.size > 0) expect.soft(Math.abs(size / vtk.size - 1), `the size of ${name}`).toBeLessThan(tolerance.size);
    if (vtk.size > 0 && spread)
      expect.soft(Math.abs(mean - vtk.mean) / spread, `the mean of ${name}`).toBeLessThan(tolerance.mean);
    const isOff = (value, index) =>
      vtk.line[index] !== null && !(Math.abs((value ?? NaN) - vtk.line[index]) <= tolerance.line * spread);
    // An element variable jumps at a face, and VTK lets a point just across one count for the element before.
    expect
      .soft(values.filter(isOff).length, `the line through ${name}`)
      .toBeLessThanOrEqual(question.location === "element" ? 1 : 0);
  }
});

test.skipIf(!hasSamples)(
  "a cylinder of curved elements has the volume of a cylinder, which VTK misses by 1%",
  async () => {
    expect((await measure("exodus/cylinder_hex27.e")).size).toBeCloseTo(Math.PI, 2);
  },
);
