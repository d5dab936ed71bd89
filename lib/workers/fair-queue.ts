import { AppError } from "@/lib/errors";

export const MAX_WAITING_PER_USER = 500;
const LONG_MILLISECONDS = 1000;

/** Tasks of one `kind` are expected to take about as long as each other. */
type Ticket = { userId: string; kind: string };
type Waiting = Ticket & { admit(): void };
type Running = Ticket & { startedAt?: number };

/** A place among the running tasks. `start` begins the clock by which its kind is judged short or long. */
export type Turn = { start(): void; end(): void };

/**
 * Decides whose task runs next. `slots` tasks of any length run at once, and the next goes to the user who has the
 * fewest running. Two more places are kept for those who would otherwise wait behind long work: both take short
 * tasks, and the first also takes any task of a user who has nothing running.
 */
export function createFairQueue({ slots, now = () => performance.now() }: { slots: number; now?: () => number }) {
  /** Users in the order in which they were last served. */
  const queues = new Map<string, Waiting[]>();
  const running = new Set<Running>();
  const longKinds = new Set<string>();

  const hasRunLong = ({ startedAt }: Running) => startedAt !== undefined && now() - startedAt > LONG_MILLISECONDS;

  function nextOf(userId: string, queue: Waiting[]) {
    const own = [...running].filter((task) => task.userId === userId);
    const isShort = ({ kind }: Ticket) => !longKinds.has(kind);
    // A kind that has not been timed yet passes for short, so a batch of them must not get the spare places.
    const passing = queue.find((task) => isShort(task) && !own.some(({ kind }) => kind === task.kind));
    if (running.size < slots) return { task: passing ?? queue.find(isShort) ?? queue[0], load: own.length };
    if (own.length === 0 && running.size === slots) return { task: passing ?? queue[0], load: 0 };
    return { task: own.length <= slots ? passing : undefined, load: own.length };
  }

  function withdraw(task: Waiting) {
    const rest = queues.get(task.userId)?.filter((other) => other !== task) ?? [];
    if (rest.length > 0) queues.set(task.userId, rest);
    else queues.delete(task.userId);
  }

  function admitWaiting() {
    for (const task of running) if (hasRunLong(task)) longKinds.add(task.kind);
    while (running.size < slots + 2) {
      const offers = [...queues].map(([userId, queue]) => nextOf(userId, queue)).filter(({ task }) => task);
      const task = offers.sort((a, b) => a.load - b.load)[0]?.task;
      if (!task) return;
      withdraw(task);
      task.admit();
    }
  }

  function occupy(ticket: Ticket): Turn {
    const task: Running = { ...ticket };
    running.add(task);
    return {
      start() {
        task.startedAt = now();
      },
      end() {
        if (hasRunLong(task)) longKinds.add(task.kind);
        else if (task.startedAt !== undefined) longKinds.delete(task.kind);
        running.delete(task);
        const queue = queues.get(task.userId);
        if (queue && queues.delete(task.userId)) queues.set(task.userId, queue);
        admitWaiting();
      },
    };
  }

  return {
    /** Resolves when the task may run. An aborted task leaves the queue at once. */
    wait: (ticket: Ticket, signal?: AbortSignal) =>
      new Promise<Turn>((resolve, reject) => {
        signal?.throwIfAborted();
        const queue = queues.get(ticket.userId) ?? [];
        if (queue.length >= MAX_WAITING_PER_USER) {
          const message = `You have ${MAX_WAITING_PER_USER} files waiting to be read or made. Try again when some are done.`;
          throw new AppError("rate_limited", message, { headers: { "Retry-After": "10" } });
        }
        const leave = () => {
          withdraw(task);
          reject(signal?.reason);
        };
        const task: Waiting = {
          ...ticket,
          admit() {
            signal?.removeEventListener("abort", leave);
            resolve(occupy(ticket));
          },
        };
        signal?.addEventListener("abort", leave, { once: true });
        queues.set(ticket.userId, [...queue, task]);
        admitWaiting();
      }),
  };
}
