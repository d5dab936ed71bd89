import { AsyncLocalStorage } from "node:async_hooks";
import { availableParallelism } from "node:os";
import { AppError, type ErrorCode } from "@/lib/errors";
import type { tasks } from "@/lib/formats/tasks";
import { createFairQueue, type Turn } from "./fair-queue";
import { taskKind } from "./task-kind";
import { startWorkerProcess, type TaskFailure, type TaskRequest, type WorkerProcess } from "./worker-process";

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
  /**
   * Every task that `work` starts, however indirectly, waits in this user's queue. Routes and tools already run inside
   * such a call. All other work shares one queue, which takes its turn like a user.
   */
  forUser<Result>(userId: string | undefined, work: () => Result): Result;
  close(): Promise<void>;
};

const IDLE_MILLISECONDS = 120_000;
/** Our own watch ends a worker with the first, and V8 with the second when its heap is full. */
const OUT_OF_MEMORY = ["SIGKILL", "SIGABRT"];

const overLimit = (limit: string) =>
  new AppError("limit_exceeded", `Processing this file needs more than the limit of ${limit}.`);

function errorOf(task: string, { name, code, message, stack }: TaskFailure) {
  if (name === "AppError") return new AppError(code as ErrorCode, message);
  return Object.assign(new Error(`Task ${task} failed: ${message}`), { code, stack });
}

export function createWorkerPool({
  maxMemoryBytes = 4 * 2 ** 30,
  timeoutSeconds = 300,
  slots = Math.min(8, availableParallelism() + 1),
} = {}): WorkerPool {
  const currentUser = new AsyncLocalStorage<string | undefined>();
  const queue = createFairQueue({ slots });
  const alive = new Set<WorkerProcess>();
  /** With the timers that end them. The last one in has the most code loaded, so it goes out first. */
  const idle = new Map<WorkerProcess, NodeJS.Timeout>();
  let isClosed = false;

  function wake(worker: WorkerProcess) {
    clearTimeout(idle.get(worker));
    idle.delete(worker);
    return worker;
  }

  function startWorker() {
    const worker = startWorkerProcess(maxMemoryBytes);
    alive.add(worker);
    worker.ended.then(() => alive.delete(wake(worker)));
    return worker;
  }

  async function execute(request: TaskRequest, turn: Turn, options: TaskOptions): Promise<unknown> {
    const { signal, onProgress } = options;
    signal?.throwIfAborted();
    if (isClosed) throw new AppError("unavailable", "Vitrine is stopping. Try again in a moment.");
    const rested = [...idle.keys()].at(-1);
    const worker = rested ? wake(rested) : startWorker();
    let limitBytes = maxMemoryBytes;
    let hasStarted = false;
    let isOverdue = false;
    const timer = setTimeout(() => {
      isOverdue = true;
      worker.kill();
    }, timeoutSeconds * 1000);
    signal?.addEventListener("abort", worker.kill);
    const outcome = await worker
      .run(request, (report) => {
        if ("progress" in report) onProgress?.(report.progress);
        else if ("memoryLimitBytes" in report) limitBytes = report.memoryLimitBytes;
        else {
          hasStarted = true;
          turn.start();
        }
      })
      .catch((error): { failure: TaskFailure } => ({ failure: error }));
    clearTimeout(timer);
    signal?.removeEventListener("abort", worker.kill);

    signal?.throwIfAborted();
    if (isOverdue) throw overLimit(`${timeoutSeconds} seconds`);
    if ("died" in outcome) {
      // A worker that died while it was idle is no fault of this task.
      if (isClosed || (rested && !hasStarted)) return execute(request, turn, options);
      if (OUT_OF_MEMORY.includes(outcome.died)) throw overLimit(`${Math.round(limitBytes / 2 ** 20)} MiB of memory`);
      throw new AppError("unreadable_file", `Processing this file crashed (${outcome.died}). It may be damaged.`);
    }
    idle.set(worker, setTimeout(() => wake(worker).kill(), IDLE_MILLISECONDS).unref());
    if ("failure" in outcome) throw errorOf(request.name, outcome.failure);
    return outcome.result;
  }

  return {
    async run(name, input, options = {}): Promise<never> {
      const ticket = { userId: currentUser.getStore() ?? "", kind: await taskKind(name, input) };
      const turn = await queue.wait(ticket, options.signal);
      try {
        return (await execute({ name, input }, turn, options)) as never;
      } finally {
        turn.end();
      }
    },
    forUser: (userId, work) => currentUser.run(userId, work),
    async close() {
      isClosed = true;
      await Promise.all([...alive].map((worker) => worker.kill()));
    },
  };
}
