import { eq } from "drizzle-orm";
import type { Database } from "@/db/database";
import { installation } from "@/db/schema/installation";
import { apiKeys, users } from "@/db/schema/users";
import { scopes } from "@/lib/contract/account";
import { AppError } from "@/lib/errors";
import { hashToken, randomToken } from "@/lib/platform/secrets";
import type { Services } from "@/lib/platform/services";
import { createApiKey } from "./api-keys";
import { createUser, findUserByEmail } from "./users";

export const needsFirstAdmin = async (db: Database) => (await db.$count(users)) === 0;

/** Applies Bootstrap__*, or, when there is no account yet, gives the one-time link that makes the first. */
export function prepareFirstAdmin({ db, config, baseUrl }: Services): Promise<string | undefined> {
  const { Bootstrap__AdminEmail: email, Bootstrap__AdminPassword: password, Bootstrap__ApiKey: key } = config;
  return db.transaction(async (tx) => {
    await tx.select().from(installation).for("update");
    if (await needsFirstAdmin(tx)) {
      const token = email ? undefined : randomToken();
      await tx.update(installation).set({ setupTokenHash: token ? hashToken(token) : null });
      if (!email) return `${baseUrl}/setup?token=${token}`;
      await createUser(tx, { email, password, role: "admin" });
    }
    const admin = email ? await findUserByEmail(tx, email) : undefined;
    if (admin && key && (await tx.$count(apiKeys, eq(apiKeys.keyHash, hashToken(key)))) === 0) {
      await createApiKey(tx, { userId: admin.id, name: "Bootstrap", scopes: [...scopes], key });
    }
    return undefined;
  });
}

export function createFirstAdmin(
  db: Database,
  { token, ...account }: { token: string; email: string; password: string },
) {
  return db.transaction(async (tx) => {
    const claimed = await tx
      .update(installation)
      .set({ setupTokenHash: null })
      .where(eq(installation.setupTokenHash, hashToken(token)))
      .returning();
    if (claimed.length === 0) {
      throw new AppError(
        "unauthenticated",
        "This set-up link is used up or out of date. Use the latest one in the terminal.",
      );
    }
    return createUser(tx, { ...account, role: "admin" });
  });
}
