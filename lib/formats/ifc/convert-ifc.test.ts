import { readFileSync } from "node:fs";
import { SingleThreadedFragmentsModel } from "@thatopen/fragments";
import { Box3, Vector3 } from "three";
import { afterAll, describe, expect, onTestFinished, test } from "vitest";
import { createWorkerPool } from "@/lib/workers/worker-pool";
import { makeIfc, wrapIfc } from "@/test/support/make-ifc";
import { hasSamples, samplePath, samples } from "@/test/support/samples";
import { scratchFiles } from "@/test/support/scratch-files";
import { openIfc } from "./open-ifc";

const scratch = scratchFiles();
const workers = createWorkerPool();
afterAll(() => workers.close());

async function convert(path, options = {}) {
  const outputPath = scratch();
  await workers.run("convertIfc", { path, outputPath }, options);
  const model = new SingleThreadedFragmentsModel("model", readFileSync(outputPath));
  onTestFinished(() => model.dispose());

  const { step, productTypes } = await openIfc(path);
  const elements = model
    .getItemsWithGeometry()
    .filter((id) => productTypes.get(step.typeOf(id)).includes("IfcElement"));
  return { model, elements };
}

/** In the file's axes: Z up, in metres, and moved back from the origin. */
function boundsOf({ model, elements }) {
  const box = new Box3();
  for (const { indices, positions, transform } of model.getItemsGeometry(elements).flat()) {
    for (const index of indices)
      box.expandByPoint(new Vector3().fromArray(positions, index * 3).applyMatrix4(transform));
  }
  const { min, max } = box.translate(new Vector3().fromArray(model.getCoordinates()).negate());
  return { min: [min.x, -max.z, min.y], max: [max.x, -min.z, max.y] };
}

/** Polled, because the model sets itself up in the background and has no way to wait for it. */
function expectBounds(converted, { min, max }, digits) {
  const near = (point) => point.map((value) => expect.closeTo(value, digits));
  return expect.poll(() => boundsOf(converted), { timeout: 30_000 }).toEqual({ min: near(min), max: near(max) });
}

test("builds every element in metres, and reports progress", async () => {
  const progress = [];
  const converted = await convert(scratch(makeIfc()), { onProgress: (fraction) => progress.push(fraction) });
  expect(converted.elements).toHaveLength(8);
  await expectBounds(converted, { min: [0, 0, 0], max: [4, 4.2, 6] }, 3);
  expect(progress).toEqual(progress.toSorted((a, b) => a - b));
  expect(new Set(progress).size).toBeGreaterThan(3);
});

test("a model without shapes converts to nothing", async () => {
  expect((await convert(scratch(wrapIfc([])))).elements).toEqual([]);
});

const productOf = (body) => [
  `#20=IFCWALL('wall',$,$,$,$,#10,#21,$,$);`,
  `#21=IFCPRODUCTDEFINITIONSHAPE($,$,(${body}));`,
];
const repeatedTenfold = (level) => [
  `#${level}0=IFCSHAPEREPRESENTATION(#11,'Body','MappedRepresentation',(${Array(10).fill(`#${level}1`)}));`,
  `#${level}1=IFCMAPPEDITEM(#${level}2,$);`,
  `#${level}2=IFCREPRESENTATIONMAP(#9,#${level + 1}0);`,
];
const levels = Array.from({ length: 12 }, (_, index) => 10 + index);

test.each([
  ["a cut-off file", makeIfc().slice(0, 4000), "cut off"],
  ["a placement inside itself", makeIfc().replace("IFCLOCALPLACEMENT($", "IFCLOCALPLACEMENT(#10"), "built from itself"],
  ["a trillion copies of a shape", wrapIfc([...productOf("#100"), ...levels.flatMap(repeatedTenfold)]), "too often"],
])("refuses %s", async (_name, text, message) => {
  await expect(convert(scratch(text))).rejects.toThrow(message);
});

describe.skipIf(!hasSamples)("samples", () => {
  test.each(samples("ifc/"))("%s has the elements and extent that IfcOpenShell found", async (name, { geometry }) => {
    const converted = await convert(samplePath(name));
    expect(converted.elements).toHaveLength(geometry.elements_with_representation);
    if (geometry.bounds_metres) await expectBounds(converted, geometry.bounds_metres, 1);
  });
});
