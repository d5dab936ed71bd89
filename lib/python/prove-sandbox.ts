import { once } from "node:events";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import path from "node:path";
import { describeError } from "@/lib/errors";
import { runSandboxed } from "./run-sandboxed";
import type { Sandbox } from "./sandbox-arguments";

const PROOF = "The walls hold.";

/** Tries each wall against a file and a listener that were made for the purpose. */
const attempts = (hiddenPath: string, port: number) => `
import os, socket, sys, time

def works(attempt):
    try:
        attempt()
        return True
    except OSError:
        return False

breaches = {
    "it can read the server's files": works(lambda: open(${JSON.stringify(hiddenPath)})),
    "it can reach the network": works(lambda: socket.create_connection(("127.0.0.1", ${port}), 2)),
    "it can change its inputs": works(lambda: open("inputs/new", "w")) or works(lambda: os.chmod("inputs/given", 0o666)),
    "it can see other processes": sum(name.isdigit() for name in os.listdir("/proc")) > 3,
    "it runs as root": os.getuid() == 0,
    "its system calls are not filtered": works(lambda: os.memfd_create("proof")),
}
print(", ".join(name for name, found in breaches.items() if found) or ${JSON.stringify(PROOF)}, flush=True)
held = b"x" * 2**26
time.sleep(60)
`;

/** Why code must not be run here, or nothing when the sandbox has shown that it holds. */
export async function proveSandbox(sandbox: Sandbox): Promise<string | undefined> {
  const folder = await mkdtemp(path.join(tmpdir(), "vitrine-proof-"));
  const listener = createServer((socket) => socket.destroy()).listen(0, "127.0.0.1");
  try {
    await once(listener, "listening");
    const hiddenPath = path.join(folder, "hidden");
    await writeFile(hiddenPath, "hidden");
    const code = attempts(hiddenPath, (listener.address() as AddressInfo).port);
    const limits = { ...sandbox.limits, memoryBytes: 60 * 2 ** 20, seconds: 30 };
    const run = await runSandboxed(
      { ...sandbox, limits },
      { code, inputs: [{ name: "given", path: hiddenPath }], folder },
    );
    if (!run.stdout) return `The sandbox does not start on this machine: ${run.stderr.trim().split("\n").at(-1)}`;
    if (run.stdout.trim() !== PROOF) return `The sandbox does not hold on this machine: ${run.stdout.trim()}.`;
    return run.stoppedBy?.includes("memory") ? undefined : "The sandbox's memory cannot be watched on this machine.";
  } catch (error) {
    return describeError(error).message;
  } finally {
    listener.close();
    await rm(folder, { recursive: true, force: true });
  }
}
