import { execFileSync, spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { hasSamples, samplePath, samples } from "@/test/support/samples";
import { scratchFiles } from "@/test/support/scratch-files";
import { buildIfcSolids } from "./build-solids";
import { readSolids } from "./solids";

const scratch = scratchFiles();
const python = process.env.IFCOPENSHELL_PYTHON ?? "python3";
const hasReference = spawnSync(python, ["-c", "import ifcopenshell.geom"]).status === 0;

const RELATIVE = 0.002;
/** Both programs sample an alignment's curve, each in its own way. */
const metresFor = (name) => (name.includes("rail") ? 0.02 : name.includes("bridge") ? 0.1 : 0.001);

test.skipIf(!hasSamples || !hasReference).each(samples("ifc/"))("%s measures as in IfcOpenShell", async (name) => {
  const outputPath = scratch();
  await buildIfcSolids({ path: samplePath(name), outputPath }, { reportProgress() {} });
  const { shapeOf, followsAlignment } = await readSolids(outputPath);
  const output = execFileSync(python, ["test/support/measure-ifc-shapes.py", samplePath(name)], { stdio: "pipe" });
  const theirs = Object.entries(JSON.parse(String(output).trim().split("\n").at(-1)));
  expect(followsAlignment, "the results say that positions are approximate").toBe(metresFor(name) > 0.001);
  expect(theirs.length).toBeGreaterThan(0);

  const isAt = (shape, { min, max }) =>
    [...min, ...max].every((value, at) => Math.abs(value - [...shape.min, ...shape.max][at]) <= metresFor(name));
  for (const [id, reference] of theirs) {
    const shape = shapeOf.get(Number(id));
    expect(Math.abs(shape.area / reference.area - 1), `the area of #${id}`).toBeLessThan(RELATIVE);
    if (reference.volume !== null)
      expect(Math.abs(shape.volume / reference.volume - 1), `the volume of #${id}`).toBeLessThan(RELATIVE);
    // The bridge's two ways of placing its five equal girders number them from opposite sides.
    const candidates = name.includes("bridge") ? [...shapeOf.values()] : [shape];
    expect(
      candidates.some((candidate) => isAt(candidate, reference)),
      `the bounds of #${id}`,
    ).toBe(true);
  }
});
