import { eq } from "drizzle-orm";
import type { Database } from "@/db/database";
import { users } from "@/db/schema/users";
import { AppError } from "@/lib/errors";
import { consumeRateLimit } from "@/lib/platform/rate-limit";
import type { Services } from "@/lib/platform/services";
import { revokeAllApiKeys } from "./api-keys";
import { recordAudit } from "./audit";
import { hashPassword, verifyPassword } from "./passwords";
import type { Principal } from "./principal";
import { endSessionsOf } from "./session-store";
import { getUser } from "./users";

/** Also ends every session of the user. */
export async function setPassword(db: Database, userId: string, password: string) {
  const passwordHash = await hashPassword(password);
  await db.transaction(async (tx) => {
    await tx.update(users).set({ passwordHash }).where(eq(users.id, userId));
    await endSessionsOf(tx, userId);
  });
}

export async function changePassword(
  services: Services,
  principal: Principal,
  { currentPassword, newPassword, revokeKeys }: { currentPassword: string; newPassword: string; revokeKeys: boolean },
) {
  const { userId } = principal;
  await consumeRateLimit(services, { key: `password:${userId}`, limit: 10, windowSeconds: 900, what: "attempts" });
  const { passwordHash } = await getUser(services.db, userId);
  // A password of its own would keep the account open after the identity provider has closed it.
  if (!passwordHash) throw new AppError("conflict", "This account uses single sign-on. Change your password there.");
  if (!(await verifyPassword(currentPassword, passwordHash))) {
    throw new AppError("forbidden", "The current password is wrong.");
  }
  await setPassword(services.db, userId, newPassword);
  const details = revokeKeys ? { revokedKeys: await revokeAllApiKeys(services, userId) } : {};
  await recordAudit(services, principal, { action: "user.password_changed", details });
}
