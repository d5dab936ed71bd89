import { fork } from "node:child_process";
import { availableParallelism } from "node:os";
import path from "node:path";
import { packageRoot } from "@/lib/package-root";

export type TaskRequest = { name: string; input: unknown };
export type TaskFailure = { name?: string; code?: string; message: string; stack?: string };

/** What a worker says while it works. `started` comes once the task's code is loaded. */
export type TaskReport = { started: true } | { progress: number } | { memoryLimitBytes: number };
type TaskAnswer = { result: unknown } | { failure: TaskFailure };
export type WorkerMessage = TaskReport | TaskAnswer;
export type TaskOutcome = TaskAnswer | { died: string };

/** V8 compiles and collects on threads of its own. With more than there are spare cores, they hold the task up. */
const HELPER_THREADS = Math.max(1, Math.min(4, availableParallelism() - 1));

/** A child process that runs one task at a time. */
export function startWorkerProcess(maxMemoryBytes: number) {
  const child = fork(path.join(packageRoot, "dist", "worker.js"), [String(maxMemoryBytes)], {
    serialization: "advanced",
    stdio: ["ignore", "inherit", "inherit", "ipc"],
    // Most other V8 flags would make each worker compile Node's own modules anew.
    execArgv: [
      `--max-old-space-size=${Math.round(maxMemoryBytes / 2 ** 20)}`,
      "--min-semi-space-size=8",
      `--v8-pool-size=${HELPER_THREADS}`,
    ],
    // Workers parse untrusted files, so they get none of the server's secrets.
    env: {
      NODE_ENV: "production",
      FONTCONFIG_FILE: path.join(packageRoot, "assets", "fonts.conf"),
      XDG_CACHE_HOME: path.join(packageRoot, "dist"),
    },
  });
  let hear: ((message: WorkerMessage | { died: string }) => void) | undefined;
  let death: { died: string } | undefined;
  const ended = new Promise<void>((resolve) => {
    const end = (died: string) => {
      death ??= { died };
      hear?.(death);
      resolve();
    };
    child.on("exit", (code, signal) => end(signal ?? `exit code ${code}`)).on("error", (error) => end(error.message));
  });
  child.on("message", (message) => hear?.(message as WorkerMessage));

  return {
    ended,
    run: (request: TaskRequest, onReport: (report: TaskReport) => void) =>
      new Promise<TaskOutcome>((resolve) => {
        if (death) return resolve(death);
        hear = (message) => {
          if ("result" in message || "failure" in message || "died" in message) resolve(message);
          else onReport(message);
        };
        // A send fails only when the process is going, and its exit then settles the task.
        child.send(request, () => {});
      }).finally(() => {
        hear = undefined;
      }),
    kill() {
      child.kill("SIGKILL");
      return ended;
    },
  };
}

export type WorkerProcess = ReturnType<typeof startWorkerProcess>;
