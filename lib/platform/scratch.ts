import { hash, randomUUID } from "node:crypto";
import { mkdir, readdir, rm, stat } from "node:fs/promises";
import { hostname } from "node:os";
import path from "node:path";
import { requireDiskRoom } from "./disk-space";
import type { Services } from "./services";

/** No work takes this long. */
const ABANDONED_HOURS = 6;

const thisMachine = hash("sha256", hostname()).slice(0, 8);
/** In a container, a restarted process has the id of the one that died. */
const thisStart = String(Math.round(performance.timeOrigin));

const scratchFolder = ({ config }: Services) => path.join(config.dataDir, "scratch");

/** Runs `work` with a path to write to, alone in a folder, and removes that folder afterwards. */
export async function withScratchFile<Result>(services: Services, work: (filePath: string) => Promise<Result>) {
  const folder = path.join(scratchFolder(services), [thisMachine, process.pid, thisStart, randomUUID()].join("_"));
  await requireDiskRoom(services.config, 0);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  try {
    return await work(path.join(folder, "output"));
  } finally {
    await rm(folder, { recursive: true, force: true, maxRetries: 3 });
  }
}

function isRunning(pid: number) {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

async function isAbandoned(folder: string) {
  const [machine, pid, start, id] = path.basename(folder).split("_");
  if (!id) return true;
  const hasDied = Number(pid) === process.pid ? start !== thisStart : !isRunning(Number(pid));
  if (machine === thisMachine && hasDied) return true;
  const found = await stat(folder).catch(() => undefined);
  return found !== undefined && Date.now() - found.mtimeMs > ABANDONED_HOURS * 3_600_000;
}

/** Removes what killed processes left, which can hold the contents of files that have since been deleted. */
export async function sweepScratch(services: Services) {
  const parent = scratchFolder(services);
  let scratchFolders = 0;
  for (const name of await readdir(parent).catch(() => [])) {
    if (!(await isAbandoned(path.join(parent, name)))) continue;
    await rm(path.join(parent, name), { recursive: true, force: true });
    scratchFolders++;
  }
  return { scratchFolders };
}
