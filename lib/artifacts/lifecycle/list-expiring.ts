import { and, asc, eq, lte } from "drizzle-orm";
import { artifacts } from "@/db/schema/artifacts";
import type { Principal } from "@/lib/auth/principal";
import type { ExpiringFiles } from "@/lib/contract/library";
import { EXPIRY_NOTICE_DAYS } from "@/lib/contract/limits";
import type { Services } from "@/lib/platform/services";
import { isReady } from "../artifact";
import { addDays } from "./retention";

/** As many as one bulk change can pin. */
const MAX_LISTED = 1000;

/** The principal's own files that go in the next few days, soonest first. */
export async function listExpiring({ db, now }: Services, { userId }: Principal): Promise<ExpiringFiles> {
  const { id, fileName, version, expiresAt, ownerId, position } = artifacts;
  const isDue = and(eq(ownerId, userId), isReady(now()), lte(expiresAt, addDays(now(), EXPIRY_NOTICE_DAYS)));
  const rows = await db
    .select({ id, fileName, version, expiresAt })
    .from(artifacts)
    .where(isDue)
    .orderBy(asc(expiresAt), asc(position))
    .limit(MAX_LISTED);
  return {
    files: rows.map((row) => ({ ...row, expiresAt: row.expiresAt?.toISOString() ?? "" })),
    total: rows.length < MAX_LISTED ? rows.length : await db.$count(artifacts, isDue),
  };
}
