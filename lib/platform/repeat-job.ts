import type { Services } from "./services";

/** Has one of the serving processes do `work` on a schedule. */
export async function repeatJob(
  { jobs }: Services,
  { queue, cron }: { queue: string; cron: string },
  work: () => Promise<unknown>,
) {
  await jobs.createQueue(queue, { policy: "exclusive", retryLimit: 0 });
  await jobs.work(queue, { pollingIntervalSeconds: 60 }, work);
  await jobs.schedule(queue, cron);
}
