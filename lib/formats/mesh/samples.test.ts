import { describe, expect, test } from "vitest";
import { hasSamples, samplePath, samples } from "@/test/support/samples";
import { buildSurface } from "./build-surface";
import { inspectMesh } from "./inspect-mesh";
import { openModel } from "./model";

const fileOf = (name) => ({ path: samplePath(name), fileName: name });

function expectClose(actual, wanted) {
  const tolerance = 1e-6 * (Math.max(...wanted) - Math.min(...wanted)) + 1e-12 * Math.abs(wanted[0]);
  for (const [at, value] of wanted.entries()) expect(Math.abs(actual[at] - value)).toBeLessThanOrEqual(tolerance);
}
const expectRange = ({ min, max }, wanted) => expectClose([min, max], wanted);
const expectBounds = ({ min, max }, wanted) => expectClose([...min, ...max], [...wanted.min, ...wanted.max]);

describe.skipIf(!hasSamples)("the public samples", () => {
  test.each(samples("exodus/"))("%s agrees with netCDF4 and VTK", async (name, expected) => {
    const result = await inspectMesh(fileOf(name));
    const { nodal, element, global, side_set } = expected.variables;
    expect(result).toMatchObject({
      format: "exodus",
      nodes: expected.nodes,
      elements: expected.elements,
      timesteps: expected.timesteps,
      blocks: expected.blocks.map(({ id, name, type, count }) => ({ id, name, type, count })),
      variables: { nodal, element, global, sideSet: side_set },
      exteriorFaces: expected.vtk.exterior_faces,
    });
    expect([result.nodeSets.length, result.sideSets.length]).toEqual([expected.node_sets, expected.side_sets]);
    expectBounds(result.bounds, expected.bounds);
    for (const [location, ranges] of Object.entries(expected.last_step ?? {})) {
      for (const [variable, wanted] of Object.entries(ranges)) {
        const { range } = await inspectMesh({ ...fileOf(name), variable, location });
        expectRange(range, location === "global" ? [wanted, wanted] : wanted);
      }
    }
  });

  test.each(samples("exodus/"))("%s is drawn with each block skinned apart", async (name, { vtk, displacement }) => {
    const { summary } = buildSurface(await openModel(fileOf(name)));
    const [blocks, sets] = [true, false].map((wanted) =>
      summary.groups.filter(({ kind }) => (kind === "block") === wanted),
    );
    const drawn = blocks.reduce((sum, { count }) => sum + count, 0);
    expect(drawn).toBe(vtk.exterior_faces_blocks_apart + vtk.surface_cells + vtk.line_cells + vtk.point_cells);
    expect(sets.map((set) => set.count)).toEqual(sets.map((set) => set.size));
    expect(summary.vectors.find((vector) => vector.isDisplacement)?.components).toEqual(displacement?.variables);
  });

  test.each(samples("mesh/"))("%s agrees with VTK", async (name, expected) => {
    const result = await inspectMesh(fileOf(name));
    expect(result.format).toBe("mesh");
    expectBounds(result.bounds, expected.bounds);
    if ("triangles" in expected) expect(result.triangles).toBe(expected.triangles);
    if ("cells" in expected) expect(result).toMatchObject({ points: expected.points, cells: expected.cells });
    if ("unique_points" in expected) expect(result.points).toBe(expected.unique_points);
    if (expected.exterior_faces) expect(result.exteriorFaces).toBe(expected.exterior_faces);
    const arrays = { ...expected.point_arrays, ...expected.cell_arrays };
    expect(result.arrays.map((array) => array.name).sort()).toEqual(Object.keys(arrays).sort());
    for (const { name: variable, range, componentRanges = [] } of result.arrays) {
      const wanted = arrays[variable];
      expectRange(range, wanted.range ?? wanted.magnitude_range);
      expect((await inspectMesh({ ...fileOf(name), variable })).range).toEqual(range);
      for (const [at, component] of componentRanges.entries()) expectRange(component, wanted.component_ranges[at]);
    }
  });

  test("the derived von Mises stress is the one that the solver stored", async () => {
    const file = { ...fileOf("exodus/block_crush.ex2"), history: true };
    const derived = await inspectMesh({ ...file, variable: "stress" });
    const stored = await inspectMesh({ ...file, variable: "von Mises" });
    expect([derived.variable, stored.variable]).toEqual(["stress_von_mises", "vonmises"]);
    expectClose(
      derived.history.map((row) => row.max),
      stored.history.map((row) => row.max),
    );
  });
});
