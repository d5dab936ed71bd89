import { expect, test } from "vitest";
import { stretchedCube, writeExodusCube, writeNetcdf } from "@/test/support/make-exodus";
import { scratchFiles } from "@/test/support/scratch-files";
import { inspectMesh } from "./inspect-mesh";

const scratch = scratchFiles();
const cube = writeExodusCube(scratch(), stretchedCube);
const inspect = (selectors) => inspectMesh({ path: cube, fileName: "cube.e", ...selectors });

test("one call says where and when the stress is highest", async () => {
  const { variable, overall, history } = await inspect({ variable: "stress", history: true });
  expect(variable).toBe("stress_von_mises");
  expect(overall.max).toEqual({
    value: expect.closeTo(30 * Math.sqrt(3)),
    step: 1,
    time: 0.1,
    element: 6,
    block: { id: 1, name: "cube" },
    point: [0.75, 0.25, 0.75],
  });
  expect(history.map((row) => row.step)).toEqual([0, 1, 2]);
});

test("a step's range comes with the places of its extremes, and the last step is the default", async () => {
  expect(await inspect({ variable: "Temperature" })).toMatchObject({
    step: 2,
    range: { min: 300, max: 522 },
    extremes: { min: { node: 1, point: [0, 0, 0] }, max: { value: 522, node: 27, point: [1, 1, 1] } },
  });
  expect((await inspect({ variable: "disp", step: 1 })).range).toEqual({ min: 0, max: 0.25 });
});

test.each([
  [{ variable: "temperature", node: 3 }, [300, 400, 500]],
  [{ variable: "temperature", point: [0.9, 0.1, 0] }, [300, 400, 500]],
  [{ variable: "stress_xy", element: 6 }, [5, 30, 5]],
  [{ variable: "stress max principal", point: [0.8, 0.2, 0.8] }, [5, 35, 15]],
  [{ variable: "energy" }, [0, 1, 4]],
])("the history of %j", async (selectors, values) => {
  const { history } = await inspect({ ...selectors, history: true });
  expect(history.map((row) => row.value)).toEqual(values.map((value) => expect.closeTo(value)));
});

test("a long history comes in pages, and its extremes cover every step", async () => {
  const path = writeExodusCube(scratch(), { cells: 1, steps: 450, global: { count: (step) => step } });
  const first = await inspect({ path, variable: "count", history: true });
  expect([first.history.length, first.nextOffset, first.overall.max.step]).toEqual([200, 200, 449]);
  const last = await inspect({ path, variable: "count", history: true, offset: 400 });
  expect([last.history[0].value, last.history.length, last.nextOffset]).toEqual([400, 50, undefined]);
});

test.each([
  [{ variable: "pressure" }, /no variable "pressure". It has temperature, disp_x/],
  [{ variable: "temperature", step: 3 }, /steps run from 0 to 2/],
  [{ variable: "temperature", node: 28 }, /no node with the id 28/],
  [{ variable: "temperature", element: 1 }, /Give `node` or `point`/],
  [{ history: true }, /Give `variable`/],
])("%j is refused with what to do", async (selectors, message) => {
  await expect(inspect(selectors)).rejects.toThrow(message);
});

test.each([
  ["cube.e.4.0", /one piece \(number 0\) of a result split into 4 files/],
  ["cube.e-s002", /piece 2 of a result whose mesh changes/],
])("%s says that it is a piece", async (fileName, sentence) => {
  expect((await inspect({ fileName })).piece).toMatch(sentence);
});

test("Exodus polyhedra, polygons and empty blocks are read", async () => {
  const dimensions = { num_dim: 3, num_nodes: 5, num_el_blk: 3, num_el_in_blk1: 2, num_el_in_blk3: 1, num_fa_blk: 1 };
  const path = writeNetcdf(
    scratch(),
    { ...dimensions, faces: 7, face_nodes: 21, element_faces: 8 },
    {
      coord: ["double", "num_dim num_nodes", [0, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, -1]],
      fbconn1: ["int", "face_nodes", [..."123124234314125235315"].map(Number)],
      fbepecnt1: ["int", "faces", Array(7).fill(3)],
      facconn1: ["int", "element_faces", [1, 2, 3, 4, 1, 5, 6, 7], { elem_type: "nfaced" }],
      ebepecnt1: ["int", "num_el_in_blk1", [4, 4]],
      connect3: ["int", "num_nodes", [1, 5, 2, 3, 4], { elem_type: "NSIDED" }],
      ebepecnt3: ["int", "num_el_in_blk3", [5]],
    },
  );
  expect(await inspect({ path })).toMatchObject({
    elements: 3,
    exteriorFaces: 6,
    blocks: [{ count: 2 }, { count: 0 }, { count: 1 }],
  });
});
