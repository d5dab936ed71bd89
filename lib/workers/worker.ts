import { Worker } from "node:worker_threads";
import { type TaskContext, tasks } from "@/lib/formats/tasks";

// A thread of its own keeps watch, because native code and WASM block this one and ignore the heap limit.
// It also ends the process when the server has gone.
const watch = `
  const { workerData } = require("node:worker_threads");
  setInterval(() => {
    if (process.memoryUsage.rss() > workerData.maxBytes || process.ppid !== workerData.parent) {
      process.kill(process.pid, "SIGKILL");
    }
  }, 100);
`;
new Worker(watch, { eval: true, workerData: { maxBytes: Number(process.argv[2]), parent: process.ppid } }).unref();

type Task = (input: unknown, context: TaskContext) => unknown;

export default async function runTask({ name, input }: { name: string; input: unknown }) {
  process.send?.({ progress: 0 });
  const task = await (tasks as Record<string, () => Promise<unknown>>)[name]?.();
  return (task as Task)(input, { reportProgress: (progress) => process.send?.({ progress }) });
}
