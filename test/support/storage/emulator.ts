import { spawn } from "node:child_process";
import { once } from "node:events";
import { rm } from "node:fs/promises";
import { createServer } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

export async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, "127.0.0.1"));
  await Promise.all(servers.map((server) => once(server, "listening")));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), "close")));
  return ports;
}

/** Runs a program in `folder` until `ready` resolves, and gives the function that ends it and removes the folder. */
export async function startEmulator({ command, args, folder, ready }) {
  const child = spawn(command, args, { cwd: folder, stdio: ["ignore", "pipe", "pipe"] });
  const exited = once(child, "exit");
  const kill = () => child.kill("SIGKILL");
  process.once("exit", kill);
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (chunk) => {
      output = (output + chunk).slice(-4000);
    });
  }
  async function stop() {
    process.off("exit", kill);
    kill();
    await exited;
    await rm(folder, { recursive: true, force: true });
  }

  const deadline = Date.now() + 110_000;
  while (true) {
    try {
      await ready();
      return stop;
    } catch (cause) {
      if (child.exitCode === null && Date.now() < deadline) {
        await sleep(200);
        continue;
      }
      await stop();
      throw new Error(`${command} did not start:\n${output}`, { cause });
    }
  }
}
