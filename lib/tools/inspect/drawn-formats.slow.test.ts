import { readFileSync } from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";
import { makeIfc } from "@/test/support/make-ifc";
import { makePdf } from "@/test/support/make-pdf";
import { binaryStl, glb } from "@/test/support/make-surfaces";
import { meshFixture } from "@/test/support/mesh-fixtures";
import { readView } from "@/test/support/read-view";
import { hasSamples, samplePath, samples } from "@/test/support/samples";
import { useTestServer } from "@/test/support/test-server";

const server = useTestServer();

async function open(fileName, body) {
  const { id } = await server.admin.upload(fileName, body);
  return Object.assign((selectors) => server.admin.tool("inspect_artifact", { artifactId: id, ...selectors }), { id });
}
const openSample = (name) => open(path.basename(name), readFileSync(samplePath(name)));

describe("a PDF", () => {
  const report = makePdf([
    ["Scope"],
    ["The yield", "strength is 355 MPa (S355)."],
    [],
    ["Yield strength, yield strength"],
  ]);

  test("is read from its start, or by page", async () => {
    const inspect = await open("report.pdf", report);
    expect(await inspect()).toMatchObject({
      format: "pdf",
      pages: 4,
      text: expect.stringMatching(/^\[Page 1\]\nScope\n\n\[Page 2\]\nThe yield\n+.*\n\n\[Page 4\]/),
    });
    expect(await inspect({ page: 1 })).toMatchObject({ text: "Scope", nextPage: 2 });
    expect(await inspect({ page: 3 })).toMatchObject({ text: "", notes: [expect.stringContaining("No text")] });
  });

  test("is searched across line breaks, for text and not a pattern", async () => {
    const inspect = await open("report.pdf", report);
    expect((await inspect({ search: "YIELD strength" })).matches).toMatchObject([
      { page: 2, count: 1, text: "The yield strength is 355 MPa (S355)." },
      { page: 4, count: 2 },
    ]);
    expect((await inspect({ search: "yield", page: 3 })).matches).toMatchObject([{ page: 4 }]);
    expect((await inspect({ search: "(S355" })).matches).toMatchObject([{ page: 2 }]);
  });
});

test.each([
  ["lz4.vtu", { cells: 24 }],
  ["lzma.vtu", { cells: 24 }],
  ["cubes-netcdf4.exo", { format: "exodus" }],
  ["draco.glb", { triangles: 2 }, await glb({ compressed: true })],
])("a worker loads the decoder that %s needs", async (fileName, expected, body) => {
  const inspect = await open(fileName, body ?? readFileSync(meshFixture(fileName).path));
  expect(await inspect()).toMatchObject(expected);
});

const cutOff = (body) => Buffer.from(body).subarray(0, body.length * 0.9);

test.each([
  ["cut.exo", "mesh", cutOff(readFileSync(meshFixture("cubes-cdf5.exo").path)), /cut off/],
  ["cut4.exo", "mesh", cutOff(readFileSync(meshFixture("cubes-netcdf4.exo").path)), /cut off/],
  ["cut.ifc", "ifc", cutOff(makeIfc()), /cut off/],
  ["cut.pdf", undefined, cutOff(makePdf([["a"]])), /cut off/],
  ["paper.exo", "mesh", makePdf([["a"]]), /it is a PDF/],
  ["paper.ifc", "ifc", makePdf([["a"]]), /not an IFC/],
  ["part.pdf", undefined, binaryStl(), /not a PDF/],
  ["huge.stl", "mesh", binaryStl(4e9), /shorter than its number of triangles/],
  ["huge.ply", "mesh", "ply\nformat ascii 1.0\nelement vertex 999999999999\nend_header\n0", /the limit is/],
  ["empty.ifc", "ifc", "", /empty/],
])("%s is refused with its cause, for the model and the viewer alike", async (fileName, view, body, cause) => {
  const inspect = await open(fileName, body);
  await expect(inspect()).rejects.toMatchObject({ status: 422, message: expect.stringMatching(cause) });
  if (!view) return;
  const response = await readView(server.admin, inspect.id, view);
  expect([response.status, (await response.json()).error.message]).toEqual([422, expect.stringMatching(cause)]);
});

// The readers' own tests compare every variable and property. These follow each sample through upload and the tool.
describe.skipIf(!hasSamples)("samples", () => {
  const near = (value) => expect.closeTo(value, 5 - Math.log10(Math.abs(value) || 1));
  const boundsNear = ({ min, max }) => ({ min: min.map(near), max: max.map(near) });

  test.each(samples("exodus/"))("%s", async (name, expected) => {
    const inspect = await openSample(name);
    const { nodes, elements, timesteps, variables, bounds, vtk } = expected;
    expect(await inspect()).toMatchObject({
      format: "exodus",
      ...{ nodes, elements, timesteps },
      blocks: expected.blocks.map(({ id, name, type, count }) => ({ id, name, type, count })),
      variables: { nodal: variables.nodal, element: variables.element, global: variables.global },
      bounds: boundsNear(bounds),
      exteriorFaces: vtk.exterior_faces,
    });
    for (const [variable, [min, max]] of Object.entries(expected.last_step?.nodal ?? {}).slice(0, 2)) {
      expect((await inspect({ variable })).range).toEqual({ min: near(min), max: near(max) });
    }
  });

  test.each(samples("mesh/"))("%s", async (name, { bounds, triangles, points, cells }) => {
    const counts = cells === undefined ? { triangles } : { points, cells };
    expect(await (await openSample(name))()).toMatchObject({ format: "mesh", bounds: boundsNear(bounds), ...counts });
  });

  test.each(samples("ifc/"))("%s", async (name, { schema, products, storeys, sample_element: sample, ...expected }) => {
    expect(await (await openSample(name))({ globalId: sample.global_id, type: "IfcElement" })).toMatchObject({
      format: "ifc",
      ...{ schema, products, storeys },
      productsByType: expected.products_by_exact_type,
      element: { name: sample.name, type: sample.type, propertySets: sample.property_sets },
      matches: expected.elements,
    });
  });

  test.each(samples("pdf/"))("%s", async (name, { pages, password, page1_phrase: phrase }) => {
    const inspect = await openSample(name);
    if (password) await expect(inspect()).rejects.toMatchObject({ code: "password_required" });
    const result = await inspect({ password: password ?? undefined });
    expect(result).toMatchObject({ format: "pdf", pages });
    expect(result.text.replace(/\s/g, "")).toContain(phrase.replace(/\s/g, ""));
  });
});
