import { spawn } from "node:child_process";
import { once } from "node:events";
import { tmpdir } from "node:os";
import path from "node:path";

const root = path.resolve(import.meta.dirname, "../..");

/** Pythons with python/requirements-test.txt, and with the a2a-sdk of protocol 0.3. `python/check` makes both. */
export const { PEERS_PYTHON, OLD_A2A_PYTHON } = process.env;

// Nothing of this machine's environment passes, so no SDK finds credentials or a proxy, and none goes looking.
const quiet = {
  PYTHONPATH: ["test/peers/guard", "python/src"].map((folder) => path.join(root, folder)).join(path.delimiter),
  HOME: path.join(tmpdir(), "vitrine-no-home"),
  NO_GCE_CHECK: "true",
  GOOGLE_GENAI_USE_VERTEXAI: "false",
  GOOGLE_API_KEY: "made-up",
  AWS_EC2_METADATA_DISABLED: "true",
  OTEL_SDK_DISABLED: "true",
  OTEL_INSTRUMENTATION_A2A_SDK_ENABLED: "false",
  DO_NOT_TRACK: "1",
};

/** What to run for a script of this repository, kept to loopback. */
export const pythonCommand = (script, args = [], { python = PEERS_PYTHON, env = {} } = {}) => ({
  command: python,
  args: [path.join(root, script), ...args],
  env: { ...quiet, ...env },
});

/** Starts a script, and waits for its first line. `stop` fails if it has tried to reach another machine. */
export async function startPython(script, scriptArgs, options) {
  const { command, args, env } = pythonCommand(script, scriptArgs, options);
  const child = spawn(command, args, { env, stdio: ["ignore", "pipe", "pipe"] });
  const seen = { stdout: "", stderr: "" };
  for (const name of ["stdout", "stderr"]) child[name].on("data", (chunk) => (seen[name] += chunk));
  const exited = once(child, "close");
  await new Promise((resolve, reject) => {
    child.stdout.on("data", () => seen.stdout.includes("\n") && resolve());
    exited.then(() => reject(new Error(`${script} ended:\n${seen.stderr}`)), reject);
  });
  return {
    url: /http:\S+/.exec(seen.stdout)?.[0],
    pid: child.pid,
    output: () => seen.stdout,
    async stop() {
      child.kill("SIGKILL");
      await exited;
      if (seen.stderr.includes("NOT LOOPBACK")) throw new Error(`${script} tried to leave loopback:\n${seen.stderr}`);
    },
  };
}
