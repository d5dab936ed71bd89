import { type SpawnOptions, spawn } from "node:child_process";
import { once } from "node:events";
import { finished } from "node:stream/promises";
import { setTimeout as sleep } from "node:timers/promises";

const LAST_OUTPUT_MS = 500;

/**
 * Runs a program, and throws what it wrote to standard error if it fails. `execFile` waits for the program's pipes to
 * close as well, and on Windows the server that `pg_ctl` starts holds them for as long as it lives.
 */
export async function runUntilExit(
  command: string,
  args: string[],
  { input, ...options }: SpawnOptions & { input?: string },
) {
  const child = spawn(command, args, { ...options, stdio: ["pipe", "ignore", "pipe"], windowsHide: true });
  child.stdin.on("error", () => {}).end(input);
  let said = "";
  child.stderr.setEncoding("utf8").on("data", (text) => {
    said += text;
  });
  const [code, signal] = await once(child, "exit");
  if (code !== 0) await Promise.race([finished(child.stderr).catch(() => {}), sleep(LAST_OUTPUT_MS)]);
  child.stderr.destroy();
  if (code !== 0) throw new Error(said.trim() || `${command} ended with ${code ?? signal}.`);
}
