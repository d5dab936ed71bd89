import { mkdtemp, readFile, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { stretchedCube, writeExodusCube } from "@/test/support/make-exodus";
import { makeIfc } from "@/test/support/make-ifc";
import { saysNumber, type Task } from "../task";

async function cube() {
  const folder = await mkdtemp(path.join(tmpdir(), "vitrine-eval-"));
  await writeExodusCube(path.join(folder, "cube.exo"), stretchedCube);
  const bytes = await readFile(path.join(folder, "cube.exo"));
  await rm(folder, { recursive: true });
  return { "cube.exo": bytes };
}

export const tasks: Task[] = [
  { name: "a mesh's size", files: cube, ask: "How many nodes does this mesh have?", check: saysNumber(27) },
  {
    name: "the highest temperature",
    files: cube,
    ask: "What is the highest temperature at the last step?",
    check: saysNumber(522),
  },
  {
    name: "the peak stress",
    files: cube,
    ask: "What is the peak von Mises stress over all time steps?",
    check: saysNumber(30 * Math.sqrt(3), 0.1),
  },
  {
    name: "a building's walls",
    files: () => ({ "block.ifc": makeIfc({ storeys: 7, walls: 19 }) }),
    ask: "How many walls does this building have?",
    check: saysNumber(133),
  },
];
