import sharp from "sharp";
import { expect, test } from "vitest";
import { scratchFiles } from "@/test/support/scratch-files";
import { drawMesh } from "./draw-mesh";
import { writeMeshSurface } from "./view-tasks";

const scratch = scratchFiles();
const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((at) => `v ${at & 1} ${(at >> 1) & 1} ${at >> 2}`);
const sides = ["f 1 3 4 2", "f 5 6 8 7", "f 1 5 7 3", "f 2 4 8 6", "f 1 2 6 5", "f 3 7 8 4"];

async function isCutFilled(faces) {
  const file = { path: scratch([...corners, ...faces].join("\n")), fileName: "box.obj" };
  const [surfacePath, outputPath] = [scratch(), scratch()];
  await writeMeshSurface({ ...file, outputPath: surfacePath }, { reportProgress() {} });
  await drawMesh({ ...file, surfacePath, outputPath, width: 80, plan: true });
  const centre = await sharp(outputPath).extract({ left: 40, top: 30, width: 1, height: 1 }).raw().toBuffer();
  return [0xa3, 0xab, 0xa7].every((value, at) => Math.abs(centre[at] - value) < 3);
}

test("a cut through a closed surface is filled, and one through an open box is not", async () => {
  expect(await isCutFilled(sides)).toBe(true);
  expect(await isCutFilled(sides.slice(0, 5))).toBe(false);
});
