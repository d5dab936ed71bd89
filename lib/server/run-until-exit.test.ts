import { expect, it, onTestFinished } from "vitest";
import { runUntilExit } from "./run-until-exit";

it("ends with the program, although a process that it started holds its pipes", async () => {
  const script = `
    const server = child_process.spawn(process.execPath, ["-e", "setTimeout(() => {}, 200_000)"], { stdio: "inherit" });
    console.error(server.pid);
    process.exit(1);`;
  const pid = Number(await runUntilExit(process.execPath, ["-e", script], {}).catch(({ message }) => message));
  expect(pid).toBeGreaterThan(1);
  onTestFinished(() => void process.kill(pid));
  expect(process.kill(pid, 0)).toBe(true);
});
