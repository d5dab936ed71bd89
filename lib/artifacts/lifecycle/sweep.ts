import { desc, eq } from "drizzle-orm";
import { purgeRuns } from "@/db/schema/installation";
import { clearEndedSessions } from "@/lib/auth/session-store";
import { describeError } from "@/lib/errors";
import { clearOldKeyedCalls } from "@/lib/platform/keyed-calls";
import { clearEndedRateLimits } from "@/lib/platform/rate-limit";
import { sweepScratch } from "@/lib/platform/scratch";
import type { Services } from "@/lib/platform/services";
import { sweepRenditions } from "../rendition-rows";
import { clearLateRenditions, purgeExpired, purgeOldBin } from "./purge-artifacts";
import { blobSweeps } from "./sweep-blobs";

const QUEUE = "sweep";
const MAX_CHECK_INTERVAL_MS = 60_000;

type Counts = Record<string, number>;

/** Each is safe to run in several processes at once, and gives counts of what it removed. */
const steps: ((services: Services) => Promise<unknown>)[] = [
  purgeExpired,
  purgeOldBin,
  clearLateRenditions,
  sweepRenditions,
  ...blobSweeps,
  sweepScratch,
  clearEndedSessions,
  clearEndedRateLimits,
  clearOldKeyedCalls,
];

/**
 * Purges what has expired and clears what crashes left. A step that fails holds up no other: the first failure is
 * thrown at the end. Every run is recorded.
 */
export async function runSweep(services: Services, trigger: typeof purgeRuns.$inferSelect.trigger): Promise<Counts> {
  const run = { trigger, counts: {} as Counts, createdAt: services.now() };
  const failures: unknown[] = [];
  for (const step of steps) {
    try {
      Object.assign(run.counts, await step(services));
    } catch (failure) {
      services.log.error({ err: failure, step: step.name }, "A step of the sweep failed");
      failures.push(failure);
    }
  }
  const error = [...new Set(failures.map((failure) => describeError(failure).message))].join(" ") || null;
  await services.db.insert(purgeRuns).values({ ...run, error, finishedAt: services.now() });
  if (failures.length > 0) throw failures[0];
  return run.counts;
}

async function isDue({ db, now }: Services, intervalMs: number) {
  const [last] = await db
    .select()
    .from(purgeRuns)
    .where(eq(purgeRuns.trigger, "schedule"))
    .orderBy(desc(purgeRuns.createdAt))
    .limit(1);
  return !last || now().getTime() - last.createdAt.getTime() >= intervalMs;
}

/** Cron cannot say "every N hours" for every N, so each process looks at the last run, and the queue holds one job. */
export async function startSweeping(services: Services) {
  const { jobs, config, background } = services;
  const intervalMs = config.Artifacts__PurgeIntervalHours * 3_600_000;
  await jobs.createQueue(QUEUE, { policy: "exclusive", retryLimit: 0, expireInSeconds: 3600 });
  const queueIfDue = async () => (await isDue(services, intervalMs)) && jobs.send(QUEUE);
  // Queued first, so that the worker's first poll finds it.
  await queueIfDue();
  await jobs.work(QUEUE, async () => {
    if (await isDue(services, intervalMs)) await runSweep(services, "schedule");
  });
  const timer = setInterval(
    () => background.run("Scheduling the sweep", queueIfDue),
    Math.min(intervalMs / 4, MAX_CHECK_INTERVAL_MS),
  );
  jobs.once("stopped", () => clearInterval(timer));
}
