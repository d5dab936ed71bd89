import { execFileSync, spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { availableParallelism, tmpdir } from "node:os";
import path from "node:path";
import { packageRoot } from "@/lib/package-root";
import { createWorkerPool } from "@/lib/workers/worker-pool";
import { makeIfc } from "@/test/support/make-ifc";
import { samplePath, samples } from "@/test/support/samples";
import { median, timed } from "./timing";

// An IFC's first conversion against IfcOpenShell's meshing on all cores, without the time that Python takes to start.
const MAX_ROUNDS = 7;
const SECONDS_PER_FILE = 6;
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
const outputPath = path.join(folder, "model.frag");

/** A conversion that has to start its worker and load web-ifc, then one in the same worker. No result is cached. */
async function timeVitrine(file) {
  const workers = createWorkerPool();
  const convert = async () => (await timed(() => workers.run("convertIfc", { path: file, outputPath }))).seconds;
  const times = { cold: await convert(), warm: await convert() };
  await workers.close();
  return times;
}

function timeReference(file) {
  const output = execFileSync(python, ["-c", meshing, file, String(availableParallelism())], { stdio: "pipe" });
  return Number(String(output).trim().split("\n").at(-1));
}

const generated = path.join(folder, "5000_walls.ifc");
writeFileSync(generated, makeIfc({ storeys: 50, walls: 100 }));
const rows = {};
for (const file of [...samples("ifc/").map(([name]) => samplePath(name)), generated]) {
  // Workers keep V8's bytecode on disk, which the first after a build has to do without.
  rmSync(path.join(packageRoot, "dist", "compile-cache"), { recursive: true, force: true });
  const first = await timeVitrine(file);
  const rounds = [];
  const deadline = performance.now() + SECONDS_PER_FILE * 1000;
  while (rounds.length < MAX_ROUNDS && performance.now() < deadline) {
    rounds.push({ ...(await timeVitrine(file)), reference: hasReference && timeReference(file) });
  }
  const typical = (measure) => median(rounds.map(measure));
  rows[path.basename(file)] = {
    "file KB": Math.round(statSync(file).size / 1024),
    "shapes KB": Math.round(statSync(outputPath).size / 1024),
    "first after a build s": median([first.cold]),
    "new worker s": typical(({ cold }) => cold),
    "running worker s": typical(({ warm }) => warm),
    ...(hasReference && {
      "IfcOpenShell s": typical(({ reference }) => reference),
      "new worker's ratio (target 1)": typical(({ cold, reference }) => cold / reference),
    }),
  };
}
rmSync(folder, { recursive: true });

console.table(rows);
if (!hasReference) {
  console.log(`IfcOpenShell was not run: ${python} cannot import it. Set IFCOPENSHELL_PYTHON to a Python that can.`);
}
