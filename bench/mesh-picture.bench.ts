import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createWorkerPool } from "@/lib/workers/worker-pool";
import { writeExodusCube } from "@/test/support/make-exodus";
import { median, timed } from "./timing";

// A 1600 × 1200 picture of a million elements, from opening the file, against VTK's software rendering. Neither side
// counts starting its process and loading its code, so our worker first draws a tiny cube.
const ROUNDS = 3;
const python = process.env.VTK_PYTHON ?? "python3";
const script = path.resolve(import.meta.dirname, "../../bench/mesh-picture-vtk.py");

const folder = mkdtempSync(path.join(tmpdir(), "vitrine-bench-"));
const inFolder = (name) => path.join(folder, name);
const nodal = { temperature: (x, y, z, step) => 300 + step * (100 * x + 10 * y + z) };
const [tiny, large] = [1, 100].map((cells) => writeExodusCube(inFolder(`${cells}.e`), { cells, steps: 2, nodal }));

async function timeVitrine() {
  const workers = createWorkerPool();
  async function draw(file, width) {
    const [source, surfacePath] = [{ path: file, fileName: "cube.e" }, inFolder("surface")];
    const open = await timed(() => workers.run("writeMeshSurface", { ...source, outputPath: surfacePath }));
    const picture = await timed(() =>
      workers.run("drawMesh", { ...source, surfacePath, width, outputPath: inFolder("ours.png") }),
    );
    return { open: open.seconds, all: open.seconds + picture.seconds };
  }
  const loading = (await draw(tiny, 400)).all;
  const times = await draw(large, 1600);
  await workers.close();
  return { ...times, loading };
}

function timeReference() {
  const { status, stdout } = spawnSync(python, [script, large, "temperature", inFolder("theirs.png")]);
  return status === 0 ? Number(stdout) : undefined;
}

const rounds = [];
for (let round = 0; round < ROUNDS; round++) rounds.push({ ...(await timeVitrine()), reference: timeReference() });
rmSync(folder, { recursive: true });

const typical = (measure) => median(rounds.map(measure));
const hasReference = rounds.every(({ reference }) => reference);
const ratio = typical(({ all, open, reference }) => all / (hasReference ? reference : open));
const target = hasReference ? 1 : 2;
console.table({
  picture: {
    "a new worker's start s": typical(({ loading }) => loading),
    "first open s": typical(({ open }) => open),
    "open and draw s": typical(({ all }) => all),
    ...(hasReference && { "VTK s": typical(({ reference }) => reference) }),
    ratio,
    target,
    met: ratio <= target,
  },
});
if (!hasReference)
  console.log("VTK cannot draw here (it needs VTK_PYTHON and OSMesa), so the ratio is to our own first open.");
