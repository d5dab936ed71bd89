import { expect, test } from "vitest";
import { stretchedCube, writeExodusCube } from "@/test/support/make-exodus";
import { scratchFiles } from "@/test/support/scratch-files";
import { contentsOf, pieceOf, saveExodus, splitExodus, stepsOf } from "@/test/support/split-exodus";
import { joinResults } from "./join-results";
import { readExodus } from "./read-exodus";

const scratch = scratchFiles();
const cube = (options) => readExodus(writeExodusCube(scratch(), { ...stretchedCube, cells: 3, steps: 5, ...options }));
const save = (fileName, result) => ({ fileName, path: saveExodus(scratch(), result) });
const whole = await cube();

async function join(files) {
  const outputPath = scratch();
  const { notes } = await joinResults({ files, outputPath }, { reportProgress() {} });
  return { notes, contents: contentsOf(await readExodus(outputPath)) };
}

test("pieces in any order give back the original, even when one is empty", async () => {
  expect(await join(splitExodus(whole, 4, scratch).reverse())).toEqual({ notes: [], contents: contentsOf(whole) });
  const pieces = [
    save(
      "a.e.2.0",
      pieceOf(whole, () => false),
    ),
    save(
      "a.e.2.1",
      pieceOf(whole, () => true),
    ),
  ];
  expect((await join(pieces)).contents).toEqual(contentsOf(whole));
});

test("elements keep their attributes", async () => {
  const values = () => new Float64Array(2 * whole.elementCount).map((_, at) => at / 4);
  const shells = { ...whole, attributesOf: () => ({ names: ["thickness", "offset"], values }) };
  const { notes, contents } = await join(splitExodus(shells, 4, scratch));
  expect([...contents].join()).toContain("thickness=1, offset=1.25");
  expect({ notes, contents }).toEqual({ notes: [], contents: contentsOf(shells) });
});

test.each(["out.n", "mesh.par", "mesh.gen", "out.nem"])("pieces named after %s are joined", async (name) => {
  const files = splitExodus(whole, 3, scratch, name);
  expect((await join(files)).contents).toEqual(contentsOf(whole));
  await expect(join(files.slice(1))).rejects.toThrow(`${name}.3.0 is missing`);
});

test("a series is joined in time, each part split its own way, and a restart replaces what it repeats", async () => {
  const files = [
    ...splitExodus(stepsOf(whole, 2, 5), 2, scratch, "out.e-s002"),
    ...splitExodus(stepsOf(whole, 0, 3), 3, scratch),
  ];
  expect(await join(files)).toEqual({
    notes: [expect.stringContaining("replaces 1 earlier")],
    contents: contentsOf(whole),
  });
});

test("a run that was stopped keeps the steps that every piece has", async () => {
  const files = [splitExodus(whole, 2, scratch)[0], splitExodus(stepsOf(whole, 0, 4), 2, scratch)[1]];
  expect(await join(files)).toEqual({
    notes: [expect.stringContaining('"out.e.2.1" ends after 4 steps')],
    contents: contentsOf(stepsOf(whole, 0, 4)),
  });
});

const [first, second] = splitExodus(whole, 2, scratch);
const named = (...names) => names.map((fileName) => ({ ...first, fileName }));

test.each([
  ["a missing piece", named("a.e.12.00", "a.e.12.02"), "a.e.12.01, a.e.12.03, "],
  ["a gap in a series", named("a.e", "a.e-s002", "a.e-s004"), "a.e-s003 is missing"],
  ["a count that no run has", named("a.e.999999999999.0"), "a.e.999999999999.12 and more are missing"],
  ["pieces of two results", named("a.e.2.0", "b.e.2.1"), "different results"],
  ["one piece under two names", named("a.e.2.0", "a.e.2.1"), "in more than one"],
  ["a piece of another mesh", [first, splitExodus(await cube({ offset: 1 }), 2, scratch)[1]], "lies elsewhere"],
  ["a piece with other times", [first, splitExodus(stepsOf(whole, 1, 5), 2, scratch)[1]], "different times"],
  [
    "a piece without number maps",
    [first, { ...second, path: writeExodusCube(scratch(), { steps: 5 }) }],
    "no node number map",
  ],
  [
    "a mesh that was refined",
    [save("a.e", whole), save("a.e-s002", await cube({ cells: 4 }))],
    '"a.e-s002" (125 nodes',
  ],
  ["a damaged piece", [first, { ...second, path: scratch("") }], '"out.e.2.1": This file is empty'],
])("refuses %s", async (_, files, message) => {
  await expect(join(files)).rejects.toThrow(message);
});
