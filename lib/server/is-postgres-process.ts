import { execFile } from "node:child_process";
import { readFile } from "node:fs/promises";
import { promisify } from "node:util";

const run = promisify(execFile);

function exists(pid: number) {
  try {
    return pid > 0 && process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

/** The name of a process's program, or nothing for one that has ended and not been reaped. */
async function programOf(pid: number, platform: NodeJS.Platform) {
  if (platform === "win32") return (await run("tasklist", ["/FI", `PID eq ${pid}`, "/FO", "CSV", "/NH"])).stdout;
  if (platform === "linux") return /\((.*)\) [^Z]/s.exec(await readFile(`/proc/${pid}/stat`, "utf8"))?.[1] ?? "";
  const { stdout } = await run("ps", ["-o", "stat=", "-o", "comm=", "-p", String(pid)]);
  return stdout.trimStart().startsWith("Z") ? "" : stdout;
}

/**
 * Whether a PostgreSQL server has this process id. After a reboot it can be another program's. In doubt the answer is
 * yes, since two servers on one folder would corrupt it.
 */
export async function isPostgresProcess(pid: number, platform = process.platform): Promise<boolean> {
  if (!exists(pid)) return false;
  return programOf(pid, platform).then(
    (program) => /\bpostgres\b/.test(program),
    () => exists(pid),
  );
}
