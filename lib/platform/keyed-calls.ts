import { hash } from "node:crypto";
import { and, eq, isNull, lt } from "drizzle-orm";
import type { Database } from "@/db/database";
import { keyedCalls } from "@/db/schema/keyed-calls";
import { AppError } from "@/lib/errors";
import { defineLease, doOnce } from "./lease";
import type { Services } from "./services";

const KEPT_HOURS = 24;
const MAX_KEY_CHARACTERS = 255;

const lease = defineLease(keyedCalls, "leaseExpiresAt", { seconds: 30 });

type Output = Record<string, unknown>;
type UserKey = { userId: string; key: string };
type KeyedCall = UserKey & { inputHash: string };

const sortKeys = (_key: string, value: unknown) =>
  typeof value === "object" && value !== null && !Array.isArray(value)
    ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
    : value;

/** The same for equal JSON, in whatever order its keys come. */
export const hashInput = (input: unknown) => hash("sha256", JSON.stringify(input, sortKeys));

export function idempotencyKeyOf({ headers }: Request) {
  const key = headers.get("idempotency-key") || undefined;
  if ((key?.length ?? 0) <= MAX_KEY_CHARACTERS) return key;
  throw new AppError("invalid_request", `Idempotency-Key can have at most ${MAX_KEY_CHARACTERS} characters.`);
}

const rowOf = ({ userId, key }: UserKey) => and(eq(keyedCalls.userId, userId), eq(keyedCalls.key, key));
const openRowOf = (call: UserKey) => and(rowOf(call), isNull(keyedCalls.output));

/** Takes a new key, or one whose process died before it had a result. */
async function claim({ db, now }: Services, call: KeyedCall) {
  const fields = { inputHash: call.inputHash, createdAt: now(), ...lease.taken };
  const claimed = await db
    .insert(keyedCalls)
    .values({ ...call, ...fields })
    .onConflictDoUpdate({
      target: [keyedCalls.userId, keyedCalls.key],
      set: fields,
      setWhere: and(isNull(keyedCalls.output), lease.hasLapsed),
    })
    .returning();
  return claimed.length > 0;
}

async function findOutput(db: Database, call: KeyedCall) {
  const [earlier] = await db
    .select({ inputHash: keyedCalls.inputHash, output: keyedCalls.output, isHeld: lease.isHeld })
    .from(keyedCalls)
    .where(rowOf(call));
  if ((earlier?.output || earlier?.isHeld) && earlier.inputHash !== call.inputHash) {
    throw new AppError("conflict", "This Idempotency-Key was used for another request. Give each request its own.");
  }
  return earlier?.output ?? undefined;
}

/**
 * Runs `work` once for a key, and gives its output to every repeat. A repeat in any process waits for a call that is
 * under way. A failure is not kept, so the key can be tried again.
 */
export function onceForKey<Kept extends Output>(
  services: Services,
  { signal, ...call }: KeyedCall & { signal: AbortSignal },
  work: () => Promise<Kept>,
): Promise<Kept> {
  const { db, events } = services;
  return doOnce(events, {
    topic: `keyed-call:${call.userId}:${call.inputHash}`,
    signal,
    find: () => findOutput(db, call) as Promise<Kept | undefined>,
    claim: () => claim(services, call),
    async work() {
      const output = await lease.hold({ db, row: openRowOf(call) }, work);
      await db.update(keyedCalls).set({ output }).where(openRowOf(call));
      return output;
    },
    release: () => db.delete(keyedCalls).where(openRowOf(call)),
  });
}

/**
 * For `work` whose effect is one transaction: stores the output in it, so that not even a crash lets the work be done
 * twice. With `actionId`, the key is kept for as long as that action.
 */
export async function settleKey(tx: Database, call: UserKey, outcome: { output: Output; actionId?: string }) {
  const settled = await tx.update(keyedCalls).set(outcome).where(openRowOf(call)).returning({ key: keyedCalls.key });
  if (settled.length === 0) {
    throw new AppError("conflict", "Another request with this Idempotency-Key came first. Repeat it for the result.");
  }
}

export async function clearOldKeyedCalls({ db, now }: Services) {
  const isOld = lt(keyedCalls.createdAt, new Date(now().getTime() - KEPT_HOURS * 3_600_000));
  await db.delete(keyedCalls).where(and(isOld, isNull(keyedCalls.actionId)));
}
