import { gt, lt, type SQL, sql } from "drizzle-orm";
import type { PgColumn, PgTable, PgUpdateSetSource } from "drizzle-orm/pg-core";
import { type Database, secondsFromNow } from "@/db/database";
import { type Events, watchTopic } from "./events";

type Holding<Table extends PgTable> = {
  db: Database;
  /** The row, for as long as it is ours. */
  row: SQL | undefined;
  /** Other columns to write at each renewal, such as progress. */
  alongWith?(): PgUpdateSetSource<Table>;
  /** Called when a renewal finds no row: the work was cancelled, or another process has taken it over. */
  onLost?(): void;
};

/**
 * A lease is a time in a row, until which one process may work on it. The process moves the time forward as it works,
 * so if it dies the lease lapses, and another can take over or clean up. All times are the database's.
 */
export function defineLease<Table extends PgTable & Record<Key, PgColumn>, Key extends string>(
  table: Table,
  key: Key,
  { seconds, renewEverySeconds = seconds / 4 }: { seconds: number; renewEverySeconds?: number },
) {
  const taken = { [key]: secondsFromNow(seconds) } as Record<Key, SQL>;
  return {
    seconds,
    /** Spread this into the insert or update that takes the lease. */
    taken,
    isHeld: gt(table[key], sql`now()`),
    hasLapsed: lt(table[key], sql`now()`),
    /** Renews the lease for as long as `work` runs. A renewal that fails is made up for by the next. */
    async hold<Result>({ db, row, alongWith, onLost }: Holding<Table>, work: () => Promise<Result>): Promise<Result> {
      let isWorking = true;
      const renew = async () => {
        const change = { ...alongWith?.(), ...taken } as PgUpdateSetSource<Table>;
        const renewed = await db.update(table).set(change).where(row).returning({ one: sql`1` });
        if (isWorking && (renewed as unknown[]).length === 0) onLost?.();
      };
      const timer = setInterval(() => renew().catch(() => {}), renewEverySeconds * 1000);
      try {
        return await work();
      } finally {
        isWorking = false;
        clearInterval(timer);
      }
    },
  };
}

type Shared<Result> = {
  /** Wakes those who wait, in every process. */
  topic: string;
  signal?: AbortSignal;
  /** The result, if someone has finished the work. */
  find(): Promise<Result | undefined>;
  /** Takes the lease, unless someone holds it. */
  claim(): Promise<boolean>;
  work(): Promise<Result>;
  /** Gives the lease up after `work` has failed, so that the next caller tries again. */
  release(): PromiseLike<unknown>;
};

/** Of all callers in all processes, the one that gets the lease does the work, and the others wait for its result. */
export async function doOnce<Result>(events: Events, shared: Shared<Result>): Promise<Result> {
  for await (const _ of watchTopic(events, shared.topic)) {
    shared.signal?.throwIfAborted();
    const found = await shared.find();
    if (found !== undefined) return found;
    if (await shared.claim()) break;
  }
  try {
    return await shared.work();
  } catch (error) {
    await shared.release();
    throw error;
  } finally {
    events.publish(shared.topic);
  }
}
