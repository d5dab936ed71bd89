import { hash } from "node:crypto";
import { and, eq, isNull, lt, sql } from "drizzle-orm";
import { secondsFromNow } from "@/db/database";
import { keyedCalls } from "@/db/schema/keyed-calls";
import { AppError } from "@/lib/errors";
import { withHeartbeat } from "./background";
import { watchTopic } from "./events";
import type { Services } from "./services";

const LEASE_SECONDS = 30;
const KEPT_HOURS = 24;

type Output = Record<string, unknown>;
type KeyedCall = { userId: string; key: string; inputHash: string };

const sortKeys = (_key: string, value: unknown) =>
  value?.constructor === Object
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** The same for equal JSON, in whatever order its keys come. */
export const hashInput = (input: unknown) => hash("sha256", JSON.stringify(input, sortKeys));

export const keyReused = () =>
  new AppError("conflict", "This Idempotency-Key was used for another request. Give each request its own.");

const rowOf = ({ userId, key }: KeyedCall) => and(eq(keyedCalls.userId, userId), eq(keyedCalls.key, key));

/** Takes a new key, or one whose process died before it had a result. */
async function claim({ db, now }: Services, call: KeyedCall) {
  const fields = { inputHash: call.inputHash, leaseExpiresAt: secondsFromNow(LEASE_SECONDS), createdAt: now() };
  const claimed = await db
    .insert(keyedCalls)
    .values({ ...call, ...fields })
    .onConflictDoUpdate({
      target: [keyedCalls.userId, keyedCalls.key],
      set: fields,
      setWhere: and(isNull(keyedCalls.output), lt(keyedCalls.leaseExpiresAt, sql`now()`)),
    })
    .returning();
  return claimed.length > 0;
}

/**
 * Runs `work` once for a key, and gives its output to every repeat. A repeat in any process waits for a call that is
 * under way. A failure is not kept, so the key can be tried again.
 */
export async function onceForKey(
  services: Services,
  { signal, ...call }: KeyedCall & { signal: AbortSignal },
  work: () => Promise<Output>,
): Promise<Output> {
  const { db, events } = services;
  const topic = `keyed-call:${call.userId}:${call.inputHash}`;
  for await (const _ of watchTopic(events, topic)) {
    signal.throwIfAborted();
    if (await claim(services, call)) break;
    const [earlier] = await db.select().from(keyedCalls).where(rowOf(call));
    if (earlier && earlier.inputHash !== call.inputHash) throw keyReused();
    if (earlier?.output) return earlier.output;
  }
  const renew = async () =>
    db
      .update(keyedCalls)
      .set({ leaseExpiresAt: secondsFromNow(LEASE_SECONDS) })
      .where(rowOf(call));
  try {
    const output = await withHeartbeat({ seconds: LEASE_SECONDS / 3, renew }, work);
    await db.update(keyedCalls).set({ output }).where(rowOf(call));
    return output;
  } catch (error) {
    await db.delete(keyedCalls).where(and(rowOf(call), isNull(keyedCalls.output)));
    throw error;
  } finally {
    events.publish(topic);
  }
}

export async function clearOldKeyedCalls({ db, now }: Services) {
  await db.delete(keyedCalls).where(lt(keyedCalls.createdAt, new Date(now().getTime() - KEPT_HOURS * 3_600_000)));
}
