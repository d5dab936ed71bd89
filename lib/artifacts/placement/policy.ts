import { and, count, eq, gt, isNull, or, type SQL, sql } from "drizzle-orm";
import { only } from "@/db/database";
import { artifacts } from "@/db/schema/artifacts";
import { users } from "@/db/schema/users";
import type { RetentionImpact } from "@/lib/contract/admin";
import type { Services } from "@/lib/platform/services";
import { getRetentionPolicy } from "../lifecycle/retention";

/** Of 24 hours each, whatever the database's time zone. */
const days = (number: SQL) => sql`${number} * interval '24 hours'`;

/** What the policy makes of each file, in SQL over `artifacts` joined to its owner. In SQL, `least` skips null, never. */
async function underPolicy({ db, config, now: clock }: Services, userId?: string) {
  const policy = await getRetentionPolicy(db, config);
  const { pinned, expiresAt, hasCustomExpiry, retainedSince } = artifacts;
  const now = sql`${clock().toISOString()}::timestamptz`;
  const tomorrow = sql`${now} + ${days(sql`1`)}`;
  const maxDays = sql`${policy.maxDays}::int`;
  const period = days(sql`least(nullif(coalesce(${users.assetRetentionDays}, ${policy.defaultDays}), 0), ${maxDays})`);
  const losesPin = policy.allowPinning ? sql`false` : sql`(${pinned} or (${hasCustomExpiry} and ${expiresAt} is null))`;
  // A file that is already older than the new period gets a day, in which its owner can still save it.
  const expiry = sql`(case
    when ${losesPin} then ${now} + ${period}
    when ${pinned} then null
    when ${hasCustomExpiry} then least(${expiresAt}, ${now} + ${days(maxDays)})
    when ${period} is null then null
    else greatest(${retainedSince} + ${period}, least(${expiresAt}, ${tomorrow}))
  end)`;
  const affected = and(
    userId ? eq(artifacts.ownerId, userId) : undefined,
    isNull(artifacts.purgedAt),
    or(isNull(expiresAt), gt(expiresAt, now)),
    sql`(${losesPin} or ${expiry} is distinct from ${expiresAt})`,
  );
  return { now, tomorrow, losesPin, expiry, affected };
}

export async function previewPolicy(services: Services, userId?: string): Promise<RetentionImpact> {
  const { tomorrow, losesPin, expiry, affected } = await underPolicy(services, userId);
  const countOf = (condition: SQL) => sql`count(*) filter (where ${condition})`.mapWith(Number);
  return only(
    await services.db
      .select({
        affected: count(),
        shortened: countOf(sql`${expiry} < coalesce(${artifacts.expiresAt}, 'infinity')`),
        overdue: countOf(sql`${expiry} <= ${tomorrow}`),
        unpinned: countOf(losesPin),
      })
      .from(artifacts)
      .innerJoin(users, eq(users.id, artifacts.ownerId))
      .where(affected),
  );
}

/** Brings existing files, of everyone or of one user, in line with the policy and their owner's period. Gives their number. */
export async function applyPolicy(services: Services, userId?: string) {
  const { now, losesPin, expiry, affected } = await underPolicy(services, userId);
  const { count: changed } = await services.db
    .update(artifacts)
    .set({
      expiresAt: expiry,
      pinned: sql`${artifacts.pinned} and not ${losesPin}`,
      hasCustomExpiry: sql`${artifacts.hasCustomExpiry} and not ${losesPin}`,
      retainedSince: sql`case when ${losesPin} then ${now} else ${artifacts.retainedSince} end`,
    })
    .from(users)
    .where(and(eq(users.id, artifacts.ownerId), affected));
  return changed;
}
