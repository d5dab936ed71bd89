import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { faceKinds } from "@/lib/contract/mesh";
import { meshFixture } from "@/test/support/mesh-fixtures";
import { buildSurface } from "./build-surface";
import { pointOf } from "./geometry";
import { inspectMesh } from "./inspect-mesh";
import { sizeAt } from "./mesh";
import { openModel } from "./model";
import { facesOf } from "./shapes";

const readByVtk = JSON.parse(readFileSync(meshFixture("expected.json").path, "utf8"));

test.each(Object.entries(readByVtk))("%s reads as it does in VTK", async (name, { sums, bounds, ...counts }) => {
  const near = (values) => values.map((value) => expect.closeTo(value, 5));
  const result = await inspectMesh(meshFixture(name));
  expect(result).toMatchObject({ ...counts, bounds: { min: near(bounds.min), max: near(bounds.max) } });
  const model = await openModel(meshFixture(name));
  for (const [array, sum] of Object.entries(sums)) {
    const field = model.fields.findLast((candidate) => candidate.name === array);
    const values = field.read(0, 0, sizeAt(model, field.location));
    expect(
      values.reduce((total, value, at) => total + value * (at + 1), 0),
      array,
    ).toBeCloseTo(sum, 2);
  }
  expect(buildSurface(model).kinds.length).toBeGreaterThan(0);
});

test.each([
  ["every-cell.vtu", 41],
  ["higher-order.exo", 30],
])("%s has its mid-side and centre nodes in place", async (name, faceCount) => {
  const model = await openModel(meshFixture(name));
  const geometry = model.geometry();
  const meanOf = (nodes) =>
    [0, 1, 2].map((axis) =>
      expect.closeTo(nodes.reduce((sum, node) => sum + pointOf(geometry, node)[axis], 0) / nodes.length, 5),
    );
  const faces = Array.from({ length: model.elementCount }, (_, element) => facesOf(geometry, element)).flat();
  const curved = faces.filter(({ kind }) => kind >= faceKinds.quadratic);
  expect(curved.length).toBe(faceCount);
  for (const { kind, nodes } of curved) {
    const ring = kind === faceKinds.centred ? nodes.slice(0, -1) : nodes;
    for (let at = 1; at < ring.length; at += 2) {
      expect(pointOf(geometry, ring[at])).toEqual(meanOf([ring[at - 1], ring[(at + 1) % ring.length]]));
    }
    if (kind === faceKinds.centred) expect(pointOf(geometry, nodes.at(-1))).toEqual(meanOf(ring));
  }
});

test("a PLY's colours reach the surface", async () => {
  const { colors } = buildSurface(await openModel(meshFixture("cone-big.ply")));
  expect([...colors.subarray(0, 3)]).toEqual([255, 128, 0]);
});

describe.each([
  ["cubes-cdf1.exo", "CDF-1"],
  ["cubes-cdf5.exo", "CDF-5"],
  ["cubes-netcdf4.exo", "netCDF-4"],
])("%s", (name, container) => {
  const inspect = (selectors = {}) => inspectMesh({ ...meshFixture(name), ...selectors });

  test("is described", async () => {
    expect(await inspect()).toMatchObject({
      container,
      title: "two cubes",
      timesteps: 3,
      blocks: [
        { id: 10, name: "left" },
        { id: 20, name: "правый", type: "HEX8", count: 1 },
      ],
      variables: { nodal: ["température"], element: ["stress"], global: ["energy"] },
      bounds: { min: [0, 0, 0], max: [2, 1, 1] },
      exteriorFaces: 10,
    });
  });

  test("names elements by their ids, and skips the block that lacks a variable", async () => {
    const { overall, range } = await inspect({ variable: "stress", history: true });
    expect(range).toEqual({ min: 4, max: 4 });
    expect(overall.max).toEqual({
      value: 9,
      step: 1,
      time: 0.5,
      element: 50,
      block: { id: 20, name: "правый" },
      point: [1.5, 0.5, 0.5],
    });
    expect((await inspect({ variable: "stress", element: 70 })).value).toBeNaN();
  });

  test("has no range at a step that was never written", async () => {
    expect((await inspect({ variable: "température", step: 1 })).range).toEqual({ min: 0, max: 22 });
    expect((await inspect({ variable: "température" })).range).toBeNull();
  });
});
