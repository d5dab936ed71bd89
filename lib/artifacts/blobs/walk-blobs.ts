import { createHash } from "node:crypto";
import { and, eq, gt, type SQL } from "drizzle-orm";
import type { Database } from "@/db/database";
import { type BlobRow, blobs } from "@/db/schema/blobs";

const PAGE_SIZE = 500;
const LANES = 4;

export type Amount = { blobs: number; bytes: number };

/** Visits a few items at a time. A failure is thrown once the visits under way have ended. */
export async function inLanes<Item>(items: Item[], visit: (item: Item) => Promise<void>) {
  const waiting = items.toReversed();
  const lanes = Array.from({ length: LANES }, async () => {
    try {
      for (let item = waiting.pop(); item; item = waiting.pop()) await visit(item);
    } finally {
      waiting.length = 0;
    }
  });
  for (const lane of await Promise.allSettled(lanes)) if (lane.status === "rejected") throw lane.reason;
}

/** Calls `visit` for each blob that matches, a few at a time. Rows may change or go while it runs. */
export async function walkBlobs(db: Database, which: SQL | undefined, visit: (blob: BlobRow) => Promise<void>) {
  for (let after: string | undefined; ; ) {
    const page = await db
      .select()
      .from(blobs)
      .where(and(which, after ? gt(blobs.id, after) : undefined))
      .orderBy(blobs.id)
      .limit(PAGE_SIZE);
    await inLanes(page, visit);
    if (page.length < PAGE_SIZE) return;
    after = page.at(-1)?.id;
  }
}

/** Matches a blob for as long as it is ready and its bytes lie where they did. */
export const isStillAt = ({ id, key }: BlobRow) => and(eq(blobs.id, id), eq(blobs.key, key), eq(blobs.state, "ready"));

export async function sha256Of(bytes: AsyncIterable<Uint8Array>) {
  const hash = createHash("sha256");
  for await (const chunk of bytes) hash.update(chunk);
  return hash.digest("hex");
}
