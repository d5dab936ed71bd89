import { readFileSync } from "node:fs";
import { beforeAll, expect, test } from "vitest";
import { decodePacket } from "@/lib/formats/mesh/packet";
import { stretchedCube, writeExodusCube } from "@/test/support/make-exodus";
import { readView } from "@/test/support/read-view";
import { scratchFiles } from "@/test/support/scratch-files";
import { useTestServer } from "@/test/support/test-server";

const server = useTestServer();
const scratch = scratchFiles();
let bytes;
let cube;

beforeAll(async () => {
  const path = scratch();
  await writeExodusCube(path, stretchedCube);
  bytes = readFileSync(path);
  cube = await server.admin.upload("cube.e", bytes);
});

const view = (name, query, { id } = cube) => readView(server.admin, id, name, query);
const packet = async (...request) => decodePacket(await (await view(...request)).arrayBuffer());
const json = async (...request) => (await view(...request)).json();

test("the surface is served with a validator, and a step holds a value for each of its points", async () => {
  const { summary, nodes } = await packet("mesh");
  expect(summary).toMatchObject({ nodes: 27, elements: 8, times: [0, 0.1, 0.2] });
  const etag = (await view("mesh")).headers.get("etag");
  const again = await server.admin.request(`/api/artifacts/${cube.id}/views/mesh`, {
    headers: { "if-none-match": etag },
  });
  expect(again.status).toBe(304);

  const step = await packet("mesh-step", { step: 1, variable: "temperature", deform: "disp" });
  expect(step.range).toEqual({ min: 300, max: 411 });
  expect([step.values.length, step.displacements.length]).toEqual([nodes.length, 3 * nodes.length]);
});

test("the surface comes with its first picture: the last step's stress, deformed", async () => {
  const picture = await packet("mesh");
  expect(picture.firstStep).toEqual({ step: 2, variable: "stress_von_mises", deform: "disp" });
  expect(picture).toMatchObject(await packet("mesh-step", picture.firstStep));
});

test("a range, a probe and a section come from the stored values", async () => {
  expect(await json("mesh-range", { variable: "temperature" })).toEqual({ range: { min: 300, max: 522 } });
  expect(await json("mesh-probe", { variable: "temperature", location: "nodal", index: 26 })).toMatchObject({
    node: 27,
    point: [1, 1, 1],
    values: [300, 411, 522],
  });
  const section = await packet("mesh-section", { step: 1, variable: "temperature", axis: 0, position: -0.25 });
  expect([section.kinds.length, Math.min(...section.values), Math.max(...section.values)]).toEqual([4, 325, 336]);
});

test.each([
  ["mesh-step", { step: 3 }, /steps run from 0 to 2/],
  ["mesh-step", { variable: "pressure" }, /pressure/],
  ["mesh-probe", { location: "nodal", index: 27 }, /not in this mesh/],
  ["mesh-section", { axis: 3, position: 0 }, /axis/],
])("%s refuses %j", async (name, query, message) => {
  const response = await view(name, query);
  expect([response.status, (await response.json()).error.message]).toEqual([400, expect.stringMatching(message)]);
});

test("a view needs access or a link's token", async () => {
  const token = new URL(cube.publicUrl).searchParams.get("token");
  const statusFor = async (client, query) => (await readView(client, cube.id, "mesh-step", query)).status;
  expect(await statusFor(server.anonymous)).toBe(401);
  expect(await statusFor(await server.admin.addUser())).toBe(404);
  expect(await statusFor(server.anonymous, { token })).toBe(200);
});

test("a file with the wrong extension opens once it is renamed", async () => {
  const misnamed = await server.admin.upload("cube.stl", bytes);
  expect((await json("mesh", {}, misnamed)).error.message).toMatch(/Rename it to .exo/);
  await server.admin.patch(`/api/artifacts/${misnamed.id}`, { fileName: "cube.exo" });
  expect((await packet("mesh", {}, misnamed)).summary.elements).toBe(8);
});

test.each(["cube.e.4.0", "cube.e-s002"])("%s says that it is a piece", async (name) => {
  const piece = await server.admin.upload(name, bytes);
  expect((await packet("mesh", {}, piece)).summary.piece).toMatch(/piece/);
  expect((await server.admin.tool("inspect_artifact", { artifactId: piece.id })).piece).toMatch(/piece/);
});

test("one call says where and when the stress is highest", async () => {
  const result = await server.admin.tool("inspect_artifact", {
    artifactId: cube.id,
    variable: "stress",
    history: true,
  });
  expect(result.overall.max).toMatchObject({
    value: expect.closeTo(30 * Math.sqrt(3)),
    step: 1,
    element: 6,
    point: [0.75, 0.25, 0.75],
  });
});
