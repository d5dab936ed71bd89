import { and, eq, isNull } from "drizzle-orm";
import type { ActionRow } from "@/db/schema/actions";
import { apiKeys, users } from "@/db/schema/users";
import { type Principal, principalOf } from "@/lib/auth/principal";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";

/** Whoever asked for an action, with the rights that they have now. */
export async function requesterOf(
  { db }: Services,
  { requesterId, apiKeyId }: Pick<ActionRow, "requesterId" | "apiKeyId">,
): Promise<Principal> {
  const [user] = requesterId
    ? await db
        .select()
        .from(users)
        .where(and(eq(users.id, requesterId), isNull(users.disabledAt)))
    : [];
  if (!user) throw new AppError("forbidden", "The account that asked for this has since been disabled or removed.");
  if (!apiKeyId) return principalOf(user);
  const [key] = await db
    .select()
    .from(apiKeys)
    .where(and(eq(apiKeys.id, apiKeyId), isNull(apiKeys.revokedAt)));
  if (!key) throw new AppError("forbidden", "The API key that asked for this has since been revoked.");
  return { ...principalOf(user), scopes: key.scopes, apiKeyId };
}
