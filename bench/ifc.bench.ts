import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import path from "node:path";
import { createWorkerPool } from "@/lib/workers/worker-pool";
import { makeIfc } from "@/test/support/make-ifc";
import { samplePath, samples } from "@/test/support/samples";

// An IFC's first conversion against IfcOpenShell's meshing. Both sides start a new process and load their libraries.
const ROUNDS = 3;
const python = process.env.IFCOPENSHELL_PYTHON ?? "python3";
const hasReference = spawnSync(python, ["-c", "import ifcopenshell.geom"]).status === 0;

const meshing = `
import sys, time, ifcopenshell, ifcopenshell.geom
start = time.perf_counter()
model = ifcopenshell.open(sys.argv[1])
shapes = ifcopenshell.geom.iterator(ifcopenshell.geom.settings(), model, int(sys.argv[2]), exclude=["IfcOpeningElement"])
more = shapes.initialize()
while more:
    shapes.get()
    more = shapes.next()
print(time.perf_counter() - start)
`;

const folder = mkdtempSync(path.join(tmpdir(), "vitrine-bench-"));
const fragmentsPath = path.join(folder, "model.frag");

/** What opening a model in the viewer costs the server: its shapes and its index, side by side. */
async function timeVitrine(file) {
  const workers = createWorkerPool();
  const indexPath = path.join(folder, crypto.randomUUID());
  const start = performance.now();
  await Promise.all([
    workers.run("convertIfc", { path: file, outputPath: fragmentsPath }),
    workers.run("indexIfc", { path: file, outputPath: indexPath }),
  ]);
  const seconds = (performance.now() - start) / 1000;
  await workers.close();
  return seconds;
}

function timeReference(file) {
  const start = performance.now();
  const output = execFileSync(python, ["-c", meshing, file, String(availableParallelism())], { stdio: "pipe" });
  return { total: (performance.now() - start) / 1000, meshing: Number(String(output).trim().split("\n").at(-1)) };
}

const median = (values) => Number(values.toSorted((a, b) => a - b)[values.length >> 1].toFixed(2));

const generated = path.join(folder, "5000_walls.ifc");
writeFileSync(generated, makeIfc({ storeys: 50, walls: 100 }));
const rows = {};
for (const file of [...samples("ifc/").map(([name]) => samplePath(name)), generated]) {
  const ours = [];
  const theirs = [];
  for (let round = 0; round < ROUNDS; round++) {
    ours.push(await timeVitrine(file));
    if (hasReference) theirs.push(timeReference(file));
  }
  rows[path.basename(file)] = {
    "file KB": Math.round(statSync(file).size / 1024),
    "shapes KB": Math.round(statSync(fragmentsPath).size / 1024),
    "Vitrine s": median(ours),
    ...(hasReference && {
      "IfcOpenShell s": median(theirs.map(({ total }) => total)),
      "of which meshing s": median(theirs.map(({ meshing }) => meshing)),
      ratio: median(ours.map((seconds, round) => seconds / theirs[round].total)),
    }),
  };
}
rmSync(folder, { recursive: true });

console.table(rows);
if (!hasReference) {
  console.log(`IfcOpenShell was not run: ${python} cannot import it. Set IFCOPENSHELL_PYTHON to a Python that can.`);
}
