import { and, eq, sql } from "drizzle-orm";
import { type Database, only } from "@/db/database";
import { modelUsage } from "@/db/schema/models";
import { lockOwner } from "@/lib/artifacts/blobs/quota";
import { DAY_MS, dayOf } from "@/lib/artifacts/lifecycle/retention";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import type { ConfiguredModel } from "./account";

type Counts = Partial<Record<"replies" | "images" | "inputTokens" | "outputTokens", number>>;
type Use = { userId: string; model: Pick<ConfiguredModel, "model"> };

async function add(db: Database, { userId, model }: Use, day: string, counts: Counts) {
  const names = Object.keys(counts) as (keyof Counts)[];
  await db
    .insert(modelUsage)
    .values({ userId, day, model: model.model, ...counts })
    .onConflictDoUpdate({
      target: [modelUsage.userId, modelUsage.day, modelUsage.model],
      set: Object.fromEntries(names.map((name) => [name, sql`${modelUsage[name]} + ${counts[name]}`])),
    });
}

export const recordUsage = ({ db, now }: Services, use: Use, counts: Counts) => add(db, use, dayOf(now()), counts);

/** Counts a use before it is made, or throws `rate_limited` at the user's daily limit. Gives the function that undoes it. */
export async function reserveUsage({ db, now }: Services, use: Use, what: "replies" | "images", count = 1) {
  const day = dayOf(now());
  await db.transaction(async (tx) => {
    const user = await lockOwner(tx, use.userId);
    const limit = what === "replies" ? user.dailyReplyLimit : user.dailyImageLimit;
    const usedToday = () =>
      tx
        .select({ used: sql`coalesce(sum(${modelUsage[what]}), 0)`.mapWith(Number) })
        .from(modelUsage)
        .where(and(eq(modelUsage.userId, use.userId), eq(modelUsage.day, day)));
    if (limit !== null && only(await usedToday()).used + count > limit) {
      const waitSeconds = Math.ceil((DAY_MS - (now().getTime() % DAY_MS)) / 1000);
      const message = `This is over your daily limit of ${limit} ${what}. It starts again at midnight UTC, and an admin can raise it.`;
      throw new AppError("rate_limited", message, { headers: { "Retry-After": String(waitSeconds) } });
    }
    await add(tx, use, day, { [what]: count });
  });
  return () => add(db, use, day, { [what]: -count });
}
