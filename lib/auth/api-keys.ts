import { and, desc, eq, isNull } from "drizzle-orm";
import { type Database, only } from "@/db/database";
import { apiKeys, users } from "@/db/schema/users";
import type { ApiKey, Scope } from "@/lib/contract/account";
import { AppError } from "@/lib/errors";
import { hashToken, randomToken } from "@/lib/platform/secrets";
import type { Services } from "@/lib/platform/services";
import { type Principal, principalOf } from "./principal";

export const defaultScopes: Scope[] = ["read", "write", "tools"];
const MAX_KEYS_PER_USER = 100;
const LAST_USED_PRECISION_MS = 60_000;

const liveKeysOf = (userId: string) => and(eq(apiKeys.userId, userId), isNull(apiKeys.revokedAt));

const present = ({ id, name, prefix, scopes, createdAt, lastUsedAt }: typeof apiKeys.$inferSelect): ApiKey => ({
  id,
  name,
  prefix,
  scopes,
  createdAt: createdAt.toISOString(),
  lastUsedAt: lastUsedAt?.toISOString() ?? null,
});

/** The key itself is in the result and nowhere else. */
export async function createApiKey(
  db: Database,
  { key = `vk_${randomToken()}`, ...fields }: { userId: string; name: string; scopes: Scope[]; key?: string },
) {
  if ((await db.$count(apiKeys, liveKeysOf(fields.userId))) >= MAX_KEYS_PER_USER) {
    throw new AppError("limit_exceeded", `An account can have ${MAX_KEYS_PER_USER} API keys. Revoke one first.`);
  }
  const values = { ...fields, prefix: key.slice(0, 7), keyHash: hashToken(key) };
  return { ...present(only(await db.insert(apiKeys).values(values).returning())), key };
}

export async function listApiKeys(db: Database, userId: string) {
  return (await db.select().from(apiKeys).where(liveKeysOf(userId)).orderBy(desc(apiKeys.createdAt))).map(present);
}

/** The row stays, so that a revoked Bootstrap__ApiKey does not come back at the next start. */
export async function revokeApiKey({ db, now }: Services, userId: string, id: string) {
  const [revoked] = await db
    .update(apiKeys)
    .set({ revokedAt: now() })
    .where(and(eq(apiKeys.id, id), liveKeysOf(userId)))
    .returning();
  if (!revoked) throw new AppError("not_found", "You have no such API key.");
  return present(revoked);
}

/** Gives their number. */
export async function revokeAllApiKeys({ db, now }: Services, userId: string) {
  return (await db.update(apiKeys).set({ revokedAt: now() }).where(liveKeysOf(userId))).count;
}

export async function principalForApiKey({ db, now }: Services, key: string): Promise<Principal | undefined> {
  const [found] = await db
    .select({ key: apiKeys, user: { id: users.id, email: users.email, role: users.role } })
    .from(apiKeys)
    .innerJoin(users, eq(users.id, apiKeys.userId))
    .where(and(eq(apiKeys.keyHash, hashToken(key)), isNull(apiKeys.revokedAt), isNull(users.disabledAt)));
  if (!found) return undefined;
  if (now().getTime() - (found.key.lastUsedAt?.getTime() ?? 0) > LAST_USED_PRECISION_MS) {
    await db.update(apiKeys).set({ lastUsedAt: now() }).where(eq(apiKeys.id, found.key.id));
  }
  return { ...principalOf(found.user), scopes: found.key.scopes, apiKeyId: found.key.id };
}
