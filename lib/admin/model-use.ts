import { and, asc, desc, eq, gt, isNotNull, isNull, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { artifacts } from "@/db/schema/artifacts";
import { modelUsage } from "@/db/schema/models";
import { users } from "@/db/schema/users";
import { isReady } from "@/lib/artifacts/artifact";
import { addDays, dayOf } from "@/lib/artifacts/lifecycle/retention";
import { getUser } from "@/lib/auth/users";
import type { ModelUse, OwnUse } from "@/lib/contract/usage";
import type { Services } from "@/lib/platform/services";

const total = (column: PgColumn, where = sql`true`) =>
  sql`coalesce(sum(${column}) filter (where ${where}), 0)`.mapWith(Number);

/** The use of the last `days` UTC days, by day, by model and by user. */
export async function getModelUse({ db, now }: Services, days: number, userId?: string): Promise<ModelUse> {
  const { day, model, replies, images, inputTokens, outputTokens } = modelUsage;
  const recent = and(gt(day, dayOf(addDays(now(), -days))), userId ? eq(modelUsage.userId, userId) : undefined);
  const today = eq(day, dayOf(now()));
  const counts = {
    replies: total(replies),
    images: total(images),
    inputTokens: total(inputTokens),
    outputTokens: total(outputTokens),
  };
  const { id, email, dailyReplyLimit, dailyImageLimit } = users;
  const ofToday = { repliesToday: total(replies, today), imagesToday: total(images, today) };
  return {
    days: await db
      .select({ day, ...counts })
      .from(modelUsage)
      .where(recent)
      .groupBy(day)
      .orderBy(asc(day)),
    models: await db
      .select({ model, ...counts })
      .from(modelUsage)
      .where(recent)
      .groupBy(model)
      .orderBy(asc(model)),
    users: await db
      .select({ id, email, dailyReplyLimit, dailyImageLimit, ...counts, ...ofToday })
      .from(modelUsage)
      .innerJoin(users, eq(id, modelUsage.userId))
      .where(recent)
      .groupBy(id)
      .orderBy(desc(total(replies)), asc(email)),
  };
}

export async function getOwnUse(services: Services, userId: string): Promise<OwnUse> {
  const { db } = services;
  const { dailyReplyLimit, dailyImageLimit } = await getUser(db, userId);
  const use = await getModelUse(services, 30, userId);
  const owned = eq(artifacts.ownerId, userId);
  return {
    files: await db.$count(artifacts, and(owned, isReady(services.now()))),
    filesInBin: await db.$count(artifacts, and(owned, isNotNull(artifacts.deletedAt), isNull(artifacts.purgedAt))),
    repliesToday: use.users[0]?.repliesToday ?? 0,
    imagesToday: use.users[0]?.imagesToday ?? 0,
    dailyReplyLimit,
    dailyImageLimit,
    models: use.models,
  };
}
