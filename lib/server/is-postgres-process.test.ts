import { spawn } from "node:child_process";
import { once } from "node:events";
import { expect, it, onTestFinished } from "vitest";
import { isPostgresProcess } from "./is-postgres-process";

it.each(["linux", "darwin"])(
  "knows a live server from another program and from a dead one, as on %s",
  async (platform) => {
    const script = 'process.title = "postgres"; console.log(); setInterval(() => {}, 1000)';
    const server = spawn(process.execPath, ["-e", script]);
    onTestFinished(() => void server.kill());
    await once(server.stdout, "data");
    expect(await isPostgresProcess(server.pid, platform)).toBe(true);
    expect(await isPostgresProcess(process.pid, platform)).toBe(false);
    server.kill();
    await once(server, "exit");
    expect(await isPostgresProcess(server.pid, platform)).toBe(false);
  },
);

it("takes a live process that it cannot name for a server", async () => {
  expect(await isPostgresProcess(process.pid, "win32")).toBe(true);
});
