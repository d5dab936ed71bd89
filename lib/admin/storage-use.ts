import { asc, desc, eq, gt, isNull, sql } from "drizzle-orm";
import { only } from "@/db/database";
import { artifacts } from "@/db/schema/artifacts";
import { blobs } from "@/db/schema/blobs";
import { storageSamples } from "@/db/schema/installation";
import { users } from "@/db/schema/users";
import { isReady } from "@/lib/artifacts/artifact";
import { addDays, dayOf } from "@/lib/artifacts/lifecycle/retention";
import type { StorageUse } from "@/lib/contract/admin";
import { repeatJob } from "@/lib/platform/repeat-job";
import type { Services } from "@/lib/platform/services";

const LARGEST_USERS = 10;

function selectStored({ db }: Services) {
  const inBlobs = db
    .select({ ownerId: blobs.ownerId, bytes: blobs.sizeBytes })
    .from(blobs)
    .where(eq(blobs.state, "ready"));
  const inline = db
    .select({ ownerId: artifacts.ownerId, bytes: artifacts.inlineBytes })
    .from(artifacts)
    .where(gt(artifacts.inlineBytes, sql`0`));
  return inBlobs.unionAll(inline).as("stored");
}

/** Gives the totals, and notes them as today's for the chart. */
async function takeSample(services: Services) {
  const { db } = services;
  const stored = selectStored(services);
  const totals = only(
    await db
      .select({
        storedBytes: sql`coalesce(sum(${stored.bytes}), 0)`.mapWith(Number),
        previewBytes: sql`coalesce(sum(${stored.bytes}) filter (where ${isNull(stored.ownerId)}), 0)`.mapWith(Number),
      })
      .from(stored),
  );
  const { storedBytes } = totals;
  await db
    .insert(storageSamples)
    .values({ day: dayOf(services.now()), storedBytes })
    .onConflictDoUpdate({ target: storageSamples.day, set: { storedBytes } });
  return totals;
}

/** Gives the chart a point for the days on which nobody looks at it. */
export const startStorageSampling = (services: Services) =>
  repeatJob(services, { queue: "storage-sample", cron: "50 */6 * * *" }, () => takeSample(services));

export async function getStorageUse(services: Services, days: number): Promise<StorageUse> {
  const { db, config } = services;
  const now = services.now();
  const totals = await takeSample(services);
  const stored = selectStored(services);
  const usedBytes = sql`sum(${stored.bytes})`.mapWith(Number);
  return {
    ...totals,
    provider: config.Artifacts__StorageProvider,
    files: await db.$count(artifacts, isReady(now)),
    history: await db
      .select()
      .from(storageSamples)
      .where(gt(storageSamples.day, dayOf(addDays(now, -days))))
      .orderBy(asc(storageSamples.day)),
    largestUsers: await db
      .select({ id: users.id, email: users.email, quotaBytes: users.quotaBytes, usedBytes })
      .from(stored)
      .innerJoin(users, eq(users.id, stored.ownerId))
      .groupBy(users.id)
      .orderBy(desc(usedBytes))
      .limit(LARGEST_USERS),
  };
}
