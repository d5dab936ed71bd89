import { and, eq, ilike, isNull } from "drizzle-orm";
import { containing, type Database, only } from "@/db/database";
import { artifacts } from "@/db/schema/artifacts";
import { installation } from "@/db/schema/installation";
import { type User, users } from "@/db/schema/users";
import { isReady } from "@/lib/artifacts/artifact";
import { usedBytesOf } from "@/lib/artifacts/blobs/quota";
import { getRetentionPolicy, retentionDaysOf } from "@/lib/artifacts/lifecycle/retention";
import { recordAudit } from "@/lib/auth/audit";
import { hashPassword } from "@/lib/auth/passwords";
import type { Principal } from "@/lib/auth/principal";
import { endSessionsOf } from "@/lib/auth/session-store";
import { getUser } from "@/lib/auth/users";
import type { ManagedUser, UserChanges, UserPage } from "@/lib/contract/admin";
import { denyStrandedRequests } from "@/lib/delivery/connections/withdraw-user";
import { AppError } from "@/lib/errors";
import { type PageQuery, pageBy } from "@/lib/platform/cursor";
import type { Services } from "@/lib/platform/services";

async function present({ db, config, now }: Services, user: User): Promise<ManagedUser> {
  const { id, email, role, assetRetentionDays, quotaBytes, dailyReplyLimit, dailyImageLimit } = user;
  return {
    ...{ id, email, role, assetRetentionDays, quotaBytes, dailyReplyLimit, dailyImageLimit },
    retentionDaysInForce: retentionDaysOf(user, await getRetentionPolicy(db, config)),
    disabled: user.disabledAt !== null,
    usedBytes: await usedBytesOf(db, id),
    files: await db.$count(artifacts, and(eq(artifacts.ownerId, id), isReady(now()))),
    createdAt: user.createdAt.toISOString(),
  };
}

export async function listUsers(services: Services, { q, ...query }: PageQuery & { q?: string }): Promise<UserPage> {
  const page = pageBy({ email: users.email }, "asc", query);
  const found = await services.db
    .select()
    .from(users)
    .where(and(q ? ilike(users.email, containing(q)) : undefined, page.where))
    .orderBy(...page.order)
    .limit(page.limit);
  const { rows, nextCursor } = page.cut(found);
  return { users: await Promise.all(rows.map((user) => present(services, user))), nextCursor };
}

/** Runs a change to accounts, and undoes it if it leaves nobody to administer. Such changes take turns. */
export function keepingAnAdmin<Result>(db: Database, change: (tx: Database) => Promise<Result>) {
  return db.transaction(async (tx) => {
    await tx.select().from(installation).for("update");
    const result = await change(tx);
    if ((await tx.$count(users, and(eq(users.role, "admin"), isNull(users.disabledAt)))) === 0) {
      throw new AppError("conflict", "This is the last active admin. Make someone else an admin first.");
    }
    return result;
  });
}

export async function updateUser(services: Services, admin: Principal, id: string, changes: UserChanges) {
  const { disabled, password, ...fields } = changes;
  const passwordHash = password === undefined ? undefined : await hashPassword(password);
  const updated = await keepingAnAdmin(services.db, async (tx) => {
    const { email } = await getUser(tx, id);
    if (disabled || passwordHash) await endSessionsOf(tx, id);
    const rows = await tx
      .update(users)
      .set({
        // Drizzle refuses an update that sets nothing.
        email,
        ...fields,
        passwordHash,
        ...(disabled !== undefined && { disabledAt: disabled ? services.now() : null }),
      })
      .where(eq(users.id, id))
      .returning();
    if (disabled) await denyStrandedRequests({ ...services, db: tx }, id);
    const details = { ...fields, disabled, ...(passwordHash && { password: "replaced" }) };
    await recordAudit({ ...services, db: tx }, admin, { action: "user.changed", target: email, details });
    return only(rows);
  });
  return present(services, updated);
}
