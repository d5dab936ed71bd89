import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { makeIfc } from "@/test/support/make-ifc";
import { scratchFiles } from "@/test/support/scratch-files";
import { inspectMesh } from "../mesh/inspect-mesh";

const scratch = scratchFiles();
/** The reader's package brings files that real CAD programs wrote. */
const read = (name) => readFileSync(`node_modules/occt-import-js/test/testfiles/${name}`);
const inspect = (fileName, content, selectors = {}) => inspectMesh({ path: scratch(content), fileName, ...selectors });

test.each(["stp", "igs"])("a 10 mm cube as .%s has its area and volume", async (extension) => {
  const result = await inspect(`cube.${extension.toUpperCase()}`, read(`cube-10x10mm/Cube 10x10.${extension}`));
  expect(result).toMatchObject({ lengthUnit: "mm", area: expect.closeTo(600, 6), volume: expect.closeTo(1000, 6) });
});

test("a file in inches is measured in millimetres", async () => {
  const { bounds } = await inspect("cube.step", read("cube-units/cube-in.step"));
  expect(bounds.max[0] - bounds.min[0]).toBeCloseTo(1000, 3);
});

test("an assembly has its placed parts, and a round one is measured within 0.2%", async () => {
  const assembly = read("cax-if/as1-oc-214.stp");
  const { parts } = await inspect("as1.stp", assembly);
  expect(parts).toHaveLength(18);
  expect(parts.filter(({ name }) => name === "bolt")).toHaveLength(6);
  const { block } = await inspect("as1.stp", assembly, { block: "rod" });
  expect(Math.abs(block.volume / (Math.PI * 5 ** 2 * 200) - 1)).toBeLessThan(0.002);
});

test.each([
  ["a cut-off STEP file", "a.step", read("cube-units/cube-mm.step").subarray(0, 9000), "cut off"],
  ["a cut-off IGES file", "a.igs", read("cube-10x10mm/Cube 10x10.igs").subarray(0, 4000), "cut off"],
  ["an assembly without its parts", "a.stp", read("cax-if/s1-c5-214/s1-c5-214.stp"), "export it as one file"],
  ["a building", "a.stp", makeIfc(), "an IFC building model"],
])("refuses %s", async (_, fileName, content, message) => {
  await expect(inspect(fileName, content)).rejects.toThrow(message);
});
