import { availableParallelism } from "node:os";
import path from "node:path";
import Tinypool from "tinypool";
import { AppError, isAppError } from "@/lib/errors";
import type { tasks } from "@/lib/formats/tasks";
import { packageRoot } from "@/lib/package-root";

type Tasks = { [Name in keyof typeof tasks]: Awaited<ReturnType<(typeof tasks)[Name]>> };
type TaskName = keyof Tasks;
type TaskOptions = { signal?: AbortSignal; onProgress?: (fraction: number) => void };

export type WorkerPool = {
  /** Runs a task of lib/formats/tasks in a child process, which is killed (`limit_exceeded`) past either limit. */
  run<Name extends TaskName>(
    name: Name,
    input: Parameters<Tasks[Name]>[0],
    options?: TaskOptions,
  ): Promise<Awaited<ReturnType<Tasks[Name]>>>;
  close(): Promise<void>;
};

const MAX_QUEUED_TASKS = 500;

export function createWorkerPool({ maxMemoryBytes = 4 * 2 ** 30, timeoutSeconds = 300 } = {}): WorkerPool {
  const memoryMib = Math.round(maxMemoryBytes / 2 ** 20);
  const pool = new Tinypool({
    filename: path.join(packageRoot, "dist", "worker.js"),
    runtime: "child_process",
    serialization: "advanced",
    minThreads: 0,
    maxThreads: Math.min(8, availableParallelism() + 1),
    idleTimeout: 120_000,
    argv: [String(maxMemoryBytes)],
    execArgv: [`--max-old-space-size=${memoryMib}`, "--expose-gc"],
    // Workers parse untrusted files, so they get none of the server's secrets.
    env: {
      FONTCONFIG_FILE: path.join(packageRoot, "assets", "fonts.conf"),
      XDG_CACHE_HOME: path.join(packageRoot, "dist"),
    },
  });
  pool.on("error", () => {});

  return {
    async run(name, input, { signal, onProgress } = {}) {
      if (pool.queueSize >= MAX_QUEUED_TASKS) {
        throw new AppError("unavailable", "The server is busy reading other files. Try again in a minute.");
      }
      const overdue = new AbortController();
      let timer: NodeJS.Timeout | undefined;
      let limitMib = memoryMib;
      // The first report says that the task has left the queue: waiting does not count against it.
      const postMessage = (report: { progress: number } | { memoryLimitBytes: number }) => {
        timer ??= setTimeout(() => overdue.abort(), timeoutSeconds * 1000);
        if ("progress" in report) onProgress?.(report.progress);
        else limitMib = Math.round(report.memoryLimitBytes / 2 ** 20);
      };
      try {
        const stop = AbortSignal.any(signal ? [signal, overdue.signal] : [overdue.signal]);
        return await pool.run({ name, input }, { signal: stop, channel: { postMessage } });
      } catch (error) {
        if (isAppError(error)) throw new AppError(error.code, error.message);
        signal?.throwIfAborted();
        const { message, stack } = error as Error;
        if (overdue.signal.aborted || message === "Worker exited unexpectedly") {
          const limit = overdue.signal.aborted ? `${timeoutSeconds} seconds` : `${limitMib} MiB of memory`;
          throw new AppError("limit_exceeded", `Processing this file needs more than the limit of ${limit}.`);
        }
        throw Object.assign(new Error(`Task ${name} failed: ${message}`), { stack });
      } finally {
        clearTimeout(timer);
      }
    },
    close: () => pool.destroy(),
  };
}
