import { enableCompileCache, flushCompileCache } from "node:module";
import path from "node:path";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { Worker } from "node:worker_threads";
import { type TaskContext, tasks } from "@/lib/formats/tasks";
import type { TaskFailure, TaskRequest, WorkerMessage } from "./worker-process";

// A thread of its own keeps watch, because native code and WASM block this one and ignore the heap limit.
// It also ends the process when the server has gone.
const watch = `
  const { workerData } = require("node:worker_threads");
  setInterval(() => {
    if (process.memoryUsage.rss() > workerData.limit[0] || process.ppid !== workerData.parent) {
      process.kill(process.pid, "SIGKILL");
    }
  }, 100);
`;
const maxBytes = Number(process.argv[2]);
const limit = new Float64Array(new SharedArrayBuffer(8)).fill(maxBytes);
new Worker(watch, { eval: true, workerData: { limit, parent: process.ppid } }).unref();

// A reader such as web-ifc is megabytes of JavaScript, which every new worker would otherwise compile again.
enableCompileCache(path.join(import.meta.dirname, "compile-cache"));

/** The flag is on only for a moment, because with it V8 rejects the compiled code that Node itself ships with. */
function collectGarbage() {
  setFlagsFromString("--expose-gc");
  runInNewContext("gc()");
  setFlagsFromString("--no-expose-gc");
}

type Task = (input: unknown, context: TaskContext) => unknown;

const send = (message: WorkerMessage) => void process.send?.(message);

const context: TaskContext = {
  reportProgress: (progress) => send({ progress }),
  limitMemory(bytes) {
    limit[0] = Math.min(maxBytes, process.memoryUsage.rss() + bytes);
    send({ memoryLimitBytes: Math.min(maxBytes, bytes) });
  },
};

process.on("message", async ({ name, input }: TaskRequest) => {
  try {
    const task = await (tasks as Record<string, () => Promise<unknown>>)[name]?.();
    send({ started: true });
    send({ result: await (task as Task)(input, context) });
  } catch (error) {
    // Cloning an error would drop its name and code.
    const { name, code, message = String(error), stack } = Object(error) as Partial<TaskFailure>;
    send({ failure: { name, code, message, stack } });
  } finally {
    limit[0] = maxBytes;
    // A worker is ended by a signal, so it cannot leave this to its exit.
    flushCompileCache();
    // V8 does not see what native objects hold: a typeset document's gigabytes would count against the next task.
    if (process.memoryUsage.rss() > maxBytes / 4) collectGarbage();
  }
});

// Ctrl+C reaches the whole process group. The server lets its tasks finish, and then ends its workers itself.
process.on("SIGINT", () => {});
