import { consumeRateLimit, resetRateLimit } from "@/lib/platform/rate-limit";
import { hashToken } from "@/lib/platform/secrets";
import type { Services } from "@/lib/platform/services";
import { recordAudit } from "./audit";
import { verifyPassword } from "./passwords";
import { principalOf } from "./principal";
import { findUserByEmail } from "./users";

const attempts = { windowSeconds: 900, what: "sign-in attempts" };

export const attemptsKeyOf = (email: string) => `sign-in:${hashToken(email.trim().toLowerCase())}`;

/** Gives the user, or nothing when the pair is wrong. Throws `rate_limited`. */
export async function signInWithPassword(
  services: Services,
  { email, password, address }: { email: string; password: string; address: string },
) {
  // The tight limit is per address too, so that a stranger's guesses do not lock the owner out.
  const accountKey = attemptsKeyOf(email);
  const pairKey = `${accountKey}:${address}`;
  await consumeRateLimit(services, { ...attempts, key: pairKey, limit: 10 });
  await consumeRateLimit(services, { ...attempts, key: accountKey, limit: 100 });
  await consumeRateLimit(services, { ...attempts, key: `sign-in-from:${address}`, limit: 1000 });

  const user = await findUserByEmail(services.db, email);
  const isRight = await verifyPassword(password, user?.passwordHash);
  if (!user) return undefined;
  const isAllowed = isRight && !user.disabledAt;
  const action = isAllowed ? "user.signed_in" : "user.sign_in_failed";
  await recordAudit(services, principalOf(user), { action, details: { address } });
  if (!isAllowed) return undefined;
  await resetRateLimit(services, pairKey);
  await resetRateLimit(services, accountKey);
  return user;
}
