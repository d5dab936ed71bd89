import type { Logger } from "pino";

/** Work that outlives its request, and that a graceful stop waits for. */
export type Background = {
  /** A failure is logged under `name`. */
  run(name: string, work: () => Promise<unknown>): void;
  /** Aborted when the process can wait no longer. */
  readonly signal: AbortSignal;
  idle(): Promise<void>;
  abort(): void;
};

export function createBackground(log: Logger): Background {
  const running = new Set<Promise<unknown>>();
  const controller = new AbortController();
  return {
    run(name, work) {
      const task = work()
        .catch((error) => log.error({ err: error }, `${name} failed`))
        .finally(() => running.delete(task));
      running.add(task);
    },
    signal: controller.signal,
    async idle() {
      while (running.size > 0) await Promise.all(running);
    },
    abort: () => controller.abort(),
  };
}
