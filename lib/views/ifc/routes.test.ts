import { inflateSync } from "node:zlib";
import { SingleThreadedFragmentsModel } from "@thatopen/fragments";
import { expect, test } from "vitest";
import { makeIfc } from "@/test/support/make-ifc";
import { readView } from "@/test/support/read-view";
import { useTestServer } from "@/test/support/test-server";

const server = useTestServer();

test("a model is converted once, with progress, for all who ask", async () => {
  const { id } = await server.admin.upload("tower.ifc", makeIfc({ storeys: 30, walls: 100 }));
  const [first, second] = await Promise.all([1, 2].map(() => readView(server.admin, id, "ifc")));
  expect(first.progress.length).toBeGreaterThan(0);
  expect(first.progress).toEqual(first.progress.toSorted((a, b) => a - b));

  const later = await readView(server.admin, id, "ifc");
  expect(later.progress).toEqual([]);
  expect(new Set([first, second, later].map(({ headers }) => headers.get("etag"))).size).toBe(1);
  const model = new SingleThreadedFragmentsModel("tower", inflateSync(await later.arrayBuffer()), true);
  expect(model.getItemsIdsWithGeometry()).toHaveLength(3030);
  model.dispose();
});

test("the outline's products lead to their properties", async () => {
  const { id } = await server.admin.upload("block.ifc", makeIfc());
  const { summary, products } = await (await readView(server.admin, id, "ifc-outline")).json();
  expect([summary.products, products.length]).toEqual([11, 11]);

  const stepId = products.find(({ name }) => name === "Wall 2.1").id;
  const element = await (await readView(server.admin, id, "ifc-element", { stepId })).json();
  expect(element).toMatchObject({ storey: "Level 2", materials: ["Brick"] });
  expect(element.sets.map(({ name }) => name).sort()).toEqual(["BaseQuantities", "Pset_WallCommon"]);
  expect((await readView(server.admin, id, "ifc-element", { stepId: 7 })).status).toBe(404);

  const walls = await server.admin.tool("inspect_artifact", { artifactId: id, type: "IfcWall", storey: "level 1" });
  expect(walls).toMatchObject({ matches: 3, totals: [{ name: "NetVolume", sum: expect.closeTo(6.72) }] });
});
