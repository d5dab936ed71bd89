import { mkdtempSync, readFileSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { readExodus } from "@/lib/formats/exodus/read-exodus";
import { createWorkerPool } from "@/lib/workers/worker-pool";
import { writeExodusCube } from "@/test/support/make-exodus";
import { splitExodus } from "@/test/support/split-exodus";
import { median, timed } from "./timing";

// Joining four pieces of 125,000 elements in all. With one step in memory at a time, more steps need no more memory.
const folder = mkdtempSync(path.join(tmpdir(), "vitrine-bench-"));
const newPath = () => path.join(folder, crypto.randomUUID());

/** The most that this process's worker has held. Only Linux says. */
function peakMib() {
  if (process.platform !== "linux") return NaN;
  const children = readFileSync(`/proc/${process.pid}/task/${process.pid}/children`, "utf8").trim().split(" ");
  const worker = children.find((id) => readFileSync(`/proc/${id}/cmdline`, "utf8").includes("worker.js"));
  return Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${worker}/status`, "utf8"))[1]) / 1024;
}

const rows = [];
for (const steps of [40, 400]) {
  const cube = await readExodus(writeExodusCube(newPath(), { cells: 50, steps: 1, nodal: { temperature: (x) => x } }));
  const values = cube.fields[0].read(0, 0, cube.nodeCount);
  const fields = [{ ...cube.fields[0], read: () => values }];
  const files = splitExodus({ ...cube, fields, times: Array.from({ length: steps }, (_, step) => step) }, 4, newPath);
  const [workers, outputPath] = [createWorkerPool(), newPath()];
  const { seconds } = await timed(() => workers.run("joinResults", { files, outputPath }));
  rows.push({
    steps,
    "file MiB": Math.round(statSync(outputPath).size / 2 ** 20),
    s: median([seconds]),
    "peak MiB": Math.round(peakMib()),
  });
  await workers.close();
}
rmSync(folder, { recursive: true });
console.table(rows);
console.log(
  `Ten times the steps takes ${(rows[1]["peak MiB"] / rows[0]["peak MiB"]).toFixed(2)} times the memory (target: under 1.5).`,
);
