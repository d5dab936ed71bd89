import { spawn } from "node:child_process";
import { once } from "node:events";
import { tmpdir } from "node:os";
import path from "node:path";
import { apiClient } from "./api-client.ts";
import { ADMIN_KEY } from "./test-environment.ts";

const thisCheckout = path.resolve(import.meta.dirname, "../..");

/** `wrapper` is a command that ends by executing its remaining arguments. */
export function spawnVitrine(args, env, wrapper = [], checkout = thisCheckout) {
  const bin = path.join(checkout, "bin/vitrine.js");
  const [command, ...rest] = [...wrapper, process.execPath, bin, ...args];
  const child = spawn(command, rest, { cwd: tmpdir(), env: { PATH: process.env.PATH, ...env } });
  let output = "";
  for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
  return { child, output: () => output, exited: once(child, "close").then(([code]) => code) };
}

/** Runs a `vitrine` command to its end. */
export async function runVitrine(args, env = {}, { input = "" } = {}) {
  const { child, output, exited } = spawnVitrine(args, env);
  child.stdin.end(input);
  return { code: await exited, output: output() };
}

/** `vitrine start` as a process of its own, from dist/. `env` comes from `testEnvironment`. */
export async function spawnServer(env, { pages = false, wrapper, checkout } = {}) {
  const { child, output, exited } = spawnVitrine(pages ? ["start"] : ["start", "--api-only"], env, wrapper, checkout);
  const url = await new Promise((resolve, reject) => {
    const look = () => {
      const ready = /Vitrine is ready at (\S+)\n/.exec(output());
      if (!ready) return;
      child.stdout.off("data", look);
      resolve(ready[1]);
    };
    child.stdout.on("data", look);
    exited.then(() => reject(new Error(`The server ended:\n${output()}`)));
  });
  return {
    url,
    env,
    pid: child.pid,
    output,
    admin: apiClient(url, ADMIN_KEY),
    /** Resolves with the exit code. */
    stop(signal = "SIGTERM") {
      child.kill(signal);
      return exited;
    },
  };
}
