import { and, desc, eq, gt, isNull, lte, ne, sql } from "drizzle-orm";
import { type Database, only, secondsFromNow } from "@/db/database";
import { sessions, users } from "@/db/schema/users";
import type { Session } from "@/lib/contract/account";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { recordAudit } from "./audit";
import { type Principal, principalOf } from "./principal";

export const SESSION_SECONDS = 30 * 86_400;
const LAST_USED_PRECISION_MS = 60_000;
const MAX_LISTED_SESSIONS = 200;
const MAX_USER_AGENT_CHARACTERS = 400;

export type Browser = { userAgent: string; address: string };

const isRunning = gt(sessions.expiresAt, sql`now()`);

/** Gives the id for the cookie. */
export async function startSession({ db, now }: Services, userId: string, { userAgent, address }: Browser) {
  const values = { userId, address, userAgent: userAgent.slice(0, MAX_USER_AGENT_CHARACTERS) };
  const times = { createdAt: now(), lastUsedAt: now(), expiresAt: secondsFromNow(SESSION_SECONDS) };
  return only(
    await db
      .insert(sessions)
      .values({ ...values, ...times })
      .returning(),
  ).id;
}

export async function principalForSession({ db, now }: Services, sessionId: unknown): Promise<Principal | undefined> {
  if (typeof sessionId !== "string") return undefined;
  const [found] = await db
    .select({ id: users.id, email: users.email, role: users.role, lastUsedAt: sessions.lastUsedAt })
    .from(sessions)
    .innerJoin(users, eq(users.id, sessions.userId))
    .where(and(eq(sessions.id, sessionId), isRunning, isNull(users.disabledAt)));
  if (!found) return undefined;
  if (now().getTime() - found.lastUsedAt.getTime() > LAST_USED_PRECISION_MS) {
    // On a full disk this write fails, and people must still get in to make room.
    await db
      .update(sessions)
      .set({ lastUsedAt: now() })
      .where(eq(sessions.id, sessionId))
      .catch(() => {});
  }
  return { ...principalOf(found), sessionId };
}

/** The most recently used first. */
export async function listSessions(db: Database, { userId, sessionId }: Principal): Promise<Session[]> {
  const rows = await db
    .select()
    .from(sessions)
    .where(and(eq(sessions.userId, userId), isRunning))
    .orderBy(desc(sessions.lastUsedAt))
    .limit(MAX_LISTED_SESSIONS);
  return rows.map(({ id, userAgent, address, createdAt, lastUsedAt }) => ({
    id,
    userAgent,
    address,
    isCurrent: id === sessionId,
    createdAt: createdAt.toISOString(),
    lastUsedAt: lastUsedAt.toISOString(),
  }));
}

export async function endSession(services: Services, principal: Principal, id: string) {
  const { count } = await services.db
    .delete(sessions)
    .where(and(eq(sessions.id, id), eq(sessions.userId, principal.userId)));
  if (count === 0) throw new AppError("not_found", "You have no such session. It may have ended already.");
  await recordAudit(services, principal, { action: "user.signed_out" });
}

/** Gives the number that ended. */
export async function endSessionsOf(db: Database, userId: string, { except }: { except?: string } = {}) {
  const isOther = except ? ne(sessions.id, except) : undefined;
  return (await db.delete(sessions).where(and(eq(sessions.userId, userId), isOther))).count;
}

export async function clearEndedSessions({ db }: Services) {
  await db.delete(sessions).where(lte(sessions.expiresAt, sql`now()`));
}
