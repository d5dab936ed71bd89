import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { stretchedCube, writeExodusCube } from "@/test/support/make-exodus";
import { makeIfc, reviseIfc } from "@/test/support/make-ifc";
import { says, saysNumber, type Task } from "../task";

const block = makeIfc({ doors: 9 });

/** At its last step, the temperature is 300 + 200x + 20y + 2z. */
function cube() {
  const folder = mkdtempSync(path.join(tmpdir(), "vitrine-eval-"));
  try {
    return { "wall.e": readFileSync(writeExodusCube(path.join(folder, "wall.e"), { ...stretchedCube, cells: 3 })) };
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const tasks: Task[] = [
  {
    name: "a take-off by storey into a spreadsheet",
    files: () => ({ "block.ifc": block }),
    ask: "Make an Excel spreadsheet with the total volume of the walls on each storey.",
    needs: ["query_data"],
    async check({ made, tool }) {
      const read = JSON.stringify(await tool("inspect_artifact", { artifactId: (await made(/\.xlsx$/)).artifact.id }));
      assert(/Level 2.{1,40}6\.7[12]/.test(read), "The spreadsheet lacks the 6.72 m³ of Level 2.");
    },
  },
  {
    name: "doors without a fire rating",
    files: () => ({ "block.ifc": block }),
    ask: "Which doors have no FireRating? Give their names.",
    check(outcome) {
      says(/1\.4/, /1\.8/, /2\.4/, /2\.8/)(outcome);
      assert(!/Door [12]\.[1-35-79]/.test(outcome.text), "The reply names a door that has a rating.");
    },
  },
  {
    name: "what changed between two versions",
    files: () => ({ "before.ifc": block, "after.ifc": reviseIfc(block) }),
    ask: "Which walls were added, removed or moved between these two versions?",
    check: says(/Partition/, /2\.3/, /1\.2/),
  },
  {
    name: "the mean temperature of a block",
    files: cube,
    ask: 'What is the mean temperature of the block "cube" at the last step?',
    check: saysNumber(411, 0.1),
  },
  {
    name: "a profile through a wall",
    files: cube,
    ask: "Give the temperature at the last step at five evenly spaced points from (0, 0.5, 0.5) to (1, 0.5, 0.5).",
    check(outcome) {
      for (const value of [311, 361, 411, 461, 511]) saysNumber(value, 0.1)(outcome);
    },
  },
];
