import { availableParallelism } from "node:os";
import { AppError } from "@/lib/errors";

const MAX_RUNNING = Math.min(4, availableParallelism());
const MAX_WAITING_PER_USER = 10;

const running = new Set<string>();
const waiting: { userId: string; start(): void }[] = [];

function startNext() {
  const next = waiting.findIndex(({ userId }) => !running.has(userId));
  if (next < 0 || running.size >= MAX_RUNNING) return;
  for (const { userId, start } of waiting.splice(next, 1)) {
    running.add(userId);
    start();
  }
}

/** A user runs one program at a time, so that the other places stay free for other users. */
export async function takeTurn<Result>(userId: string, work: () => Promise<Result>): Promise<Result> {
  if (waiting.filter((one) => one.userId === userId).length >= MAX_WAITING_PER_USER) {
    throw new AppError("rate_limited", `${MAX_WAITING_PER_USER} programs of yours are waiting. Let them finish first.`);
  }
  await new Promise<void>((start) => {
    waiting.push({ userId, start });
    startNext();
  });
  try {
    return await work();
  } finally {
    running.delete(userId);
    waiting.sort((a, b) => Number(a.userId === userId) - Number(b.userId === userId));
    startNext();
  }
}
