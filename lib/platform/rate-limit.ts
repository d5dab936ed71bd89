import { eq, lt, sql } from "drizzle-orm";
import { only } from "@/db/database";
import { rateLimits } from "@/db/schema/installation";
import { AppError } from "@/lib/errors";
import type { Services } from "./services";

type RateLimit = {
  key: string;
  limit: number;
  windowSeconds: number;
  /** What is counted, in the plural: "sign-in attempts". */
  what: string;
};

/** Counts one use in a window that all processes share. Past the limit it throws `rate_limited`. */
export async function consumeRateLimit({ db, now }: Pick<Services, "db" | "now">, rate: RateLimit) {
  const time = now();
  const ended = sql`${rateLimits.resetsAt} <= ${time.toISOString()}`;
  const { count, resetsAt } = only(
    await db
      .insert(rateLimits)
      .values({ key: rate.key, count: 1, resetsAt: new Date(time.getTime() + rate.windowSeconds * 1000) })
      .onConflictDoUpdate({
        target: rateLimits.key,
        set: {
          count: sql`case when ${ended} then 1 else ${rateLimits.count} + 1 end`,
          resetsAt: sql`case when ${ended} then excluded.resets_at else ${rateLimits.resetsAt} end`,
        },
      })
      .returning(),
  );
  if (count <= rate.limit) return;
  const wait = Math.max(1, Math.ceil((resetsAt.getTime() - time.getTime()) / 1000));
  throw new AppError(
    "rate_limited",
    `Too many ${rate.what}: the limit is ${rate.limit} in ${rate.windowSeconds} seconds. Try again in ${wait} seconds.`,
    { headers: { "Retry-After": String(wait) } },
  );
}

export async function resetRateLimit({ db }: Services, key: string) {
  await db.delete(rateLimits).where(eq(rateLimits.key, key));
}

export async function clearEndedRateLimits({ db, now }: Services) {
  await db.delete(rateLimits).where(lt(rateLimits.resetsAt, now()));
}
