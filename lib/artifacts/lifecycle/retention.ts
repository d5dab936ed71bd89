import { type Database, only } from "@/db/database";
import { installation } from "@/db/schema/installation";
import type { User } from "@/db/schema/users";
import type { RetentionPolicy } from "@/lib/contract/admin";
import type { Config } from "@/lib/platform/config";

export const DAY_MS = 86_400_000;

export async function getRetentionPolicy(db: Database, config: Config): Promise<RetentionPolicy> {
  const row = only(await db.select().from(installation));
  return {
    defaultDays: row.defaultRetentionDays ?? config.Artifacts__DefaultRetentionDays,
    maxDays: row.maxRetentionDays,
    allowPinning: row.allowPinning,
  };
}

/** The period in force for a user; 0 means never, which a maximum also caps. */
export function retentionDaysOf({ assetRetentionDays }: Pick<User, "assetRetentionDays">, policy: RetentionPolicy) {
  const days = assetRetentionDays ?? policy.defaultDays;
  if (policy.maxDays === null) return days;
  return days === 0 ? policy.maxDays : Math.min(days, policy.maxDays);
}

export const addDays = (from: Date, days: number) => new Date(from.getTime() + days * DAY_MS);

/** The UTC day, as a `date` column takes it. */
export const dayOf = (time: Date) => time.toISOString().slice(0, 10);

/** The fields of an artifact whose retention period starts now. */
export async function startRetention(db: Database, config: Config, owner: User, now: Date) {
  const days = retentionDaysOf(owner, await getRetentionPolicy(db, config));
  return { retainedSince: now, hasCustomExpiry: false, expiresAt: days === 0 ? null : addDays(now, days) };
}
