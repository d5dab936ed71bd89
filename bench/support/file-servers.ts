import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { userInfo } from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { freePorts } from "@/test/support/storage/emulator";

async function startOn(port, command, args) {
  const child = spawn(command, args, { stdio: ["ignore", "ignore", "inherit"] });
  const url = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${url}/ready`).catch(() => false))) {
    if (child.exitCode !== null) throw new Error(`${command} did not start.`);
    await sleep(50);
  }
  return { url, [Symbol.asyncDispose]: () => child.kill() && once(child, "exit") };
}

/** The baseline, serving `folder`. */
export async function startBareServer(folder) {
  await writeFile(path.join(folder, "ready"), "ready");
  const [port] = await freePorts(1);
  const script = path.resolve(import.meta.dirname, "../../bench/support/bare-server.ts");
  return startOn(port, process.execPath, [script, folder, String(port)]);
}

/** nginx with one worker and sendfile, serving `folder`; null where it is not installed. */
export async function startNginx(folder) {
  const nginx = ["nginx", "/usr/sbin/nginx"].find((name) => spawnSync(name, ["-v"]).status === 0);
  if (!nginx) return null;
  const [port] = await freePorts(1);
  const temporary = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((name) => `${name}_temp_path temporary;`);
  await writeFile(
    path.join(folder, "nginx.conf"),
    `daemon off; pid nginx.pid; ${userInfo().uid === 0 ? "user root;" : ""} events {}
    http {
      access_log off; sendfile on; keepalive_requests 10000000; ${temporary.join(" ")}
      server { listen 127.0.0.1:${port}; root .; }
    }`,
  );
  return startOn(port, nginx, ["-p", folder, "-c", "nginx.conf", "-e", "stderr"]);
}
