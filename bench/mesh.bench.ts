import { execFileSync, spawnSync } from "node:child_process";
import { createReadStream, mkdtempSync, rmSync, statSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { decodePacket } from "@/lib/formats/mesh/packet";
import { writeExodusCube } from "@/test/support/make-exodus";
import { readView } from "@/test/support/read-view";
import { spawnServer } from "@/test/support/spawn-server";
import { testEnvironment } from "@/test/support/test-environment";
import { median, timed } from "./timing";

// A large result through a real server's HTTP API, against VTK reading the same file in its own process.
const ROUNDS = 3;
const STEPS = 40;
const TIMED_STEPS = [5, 10, 15, 20, 25, 30, 39];
const python = process.env.VTK_PYTHON ?? "python3";
const hasReference = spawnSync(python, ["-c", "import vtkmodules.vtkIOExodus"]).status === 0;

const folder = mkdtempSync(path.join(tmpdir(), "vitrine-bench-"));
const file = path.join(folder, "cube.e");
const temperature = (x, y, z, step) => 300 + step * (100 * x + 10 * y + z);
await writeExodusCube(file, { cells: 100, steps: STEPS, nodal: { temperature } });
const env = await testEnvironment({ VITRINE_DATA_DIR: path.join(folder, "data") }, { embedded: true });

async function fetchPacket(server, id, view, query) {
  const response = await readView(server.admin, id, view, query);
  if (!response.ok) throw new Error(await response.text());
  const bytes = await response.arrayBuffer();
  return { ...decodePacket(bytes), sizeBytes: bytes.byteLength };
}
const fetchStep = (server, id, step) => fetchPacket(server, id, "mesh-step", { step, variable: "temperature" });
const fetchPicture = (server, id) => fetchPacket(server, id, "mesh");

/** Of the server and its workers. */
function residentMib({ pid }) {
  const rows = String(execFileSync("ps", ["-A", "-o", "pid=,ppid=,rss=,args="])).split("\n");
  const own = rows.filter((row) => !row.includes("postgres")).map((row) => row.trim().split(/\s+/).map(Number));
  return own.reduce((sum, [id, parent, kib]) => sum + (id === pid || parent === pid ? kib / 1024 : 0), 0);
}

async function withServer(work) {
  const server = await spawnServer(env);
  return work(server).finally(() => server.stop());
}

async function timeVitrine() {
  const { id, ...running } = await withServer(async (server) => {
    const { id } = await server.admin.upload("cube.e", createReadStream(file));
    const first = await timed(() => fetchPicture(server, id));
    const later = await timed(() => fetchPicture(server, id));
    const steps = [];
    for (const step of TIMED_STEPS) steps.push((await timed(() => fetchStep(server, id, step))).seconds);
    return { id, picture: first.result, first: first.seconds, later: later.seconds, step: median(steps) };
  });
  return withServer(async (server) => {
    await server.admin.get(`/api/artifacts/${id}/metadata`);
    const restarted = (await timed(() => fetchPicture(server, id))).seconds;
    const memory = [];
    for (let step = 0; step < 4 * STEPS; step++) {
      await fetchStep(server, id, step % STEPS);
      memory.push(residentMib(server));
    }
    return { ...running, restarted, memory };
  });
}

function timeReference() {
  const script = path.resolve(import.meta.dirname, "../../bench/mesh-vtk.py");
  return JSON.parse(String(execFileSync(python, [script, file, "temperature", ...TIMED_STEPS.map(String)])));
}

const ours = [];
const theirs = [];
for (let round = 0; round < ROUNDS; round++) {
  ours.push(await timeVitrine());
  if (hasReference) theirs.push(timeReference());
}
const fileBytes = statSync(file).size;
rmSync(folder, { recursive: true });

const { summary, range, sizeBytes: pictureBytes } = ours[0].picture;
const [reference] = theirs;
if (
  reference &&
  String([reference.faces, ...reference.range]) !== String([summary.groups[0].count, range.min, range.max])
) {
  throw new Error("Vitrine and VTK disagree on the surface or its range.");
}

function compare(name, referenceOf, target) {
  const seconds = median(ours.map((round) => round[name]));
  if (!reference) return { "Vitrine s": seconds };
  const vtk = median(theirs.map(referenceOf));
  const ratio = median([seconds / vtk]);
  return { "Vitrine s": seconds, [`VTK ${reference.version} s`]: vtk, ratio, target, met: ratio <= target };
}
const opening = ({ openSeconds }) => openSeconds;
console.table({
  "first open": compare("first", opening, 1),
  "later open": compare("later", opening, 0.1),
  "later open, after a restart": compare("restarted", opening, 0.1),
  step: compare("step", ({ stepSeconds }) => median(stepSeconds), 0.25),
});

const share = ((100 * pictureBytes) / fileBytes).toFixed(2);
console.log(`First picture: ${pictureBytes} of ${fileBytes} bytes, ${share}% (target: under 2%).`);
const peaks = [10, STEPS, 2 * STEPS, 4 * STEPS].map(
  (count) => `${count} steps ${median(ours.map(({ memory }) => Math.max(...memory.slice(0, count))))}`,
);
console.log(`Peak MiB of the server and its workers: ${peaks.join(", ")}.`);
if (!reference) console.log(`VTK was not run: ${python} cannot import it. Set VTK_PYTHON to a Python that can.`);
