import { createHash } from "node:crypto";
import { and, eq, gt, type SQL } from "drizzle-orm";
import type { Database } from "@/db/database";
import { type BlobRow, blobs } from "@/db/schema/blobs";

const PAGE_SIZE = 500;

/** Calls `visit` for each blob that matches, a few at a time. Rows may change or go while it runs. */
export async function walkBlobs(db: Database, which: SQL | undefined, visit: (blob: BlobRow) => Promise<void>) {
  for (let after: string | undefined; ; ) {
    const page = await db
      .select()
      .from(blobs)
      .where(and(which, after ? gt(blobs.id, after) : undefined))
      .orderBy(blobs.id)
      .limit(PAGE_SIZE);
    const queue = page.values();
    const lanes = Array.from({ length: 4 }, async () => {
      for (const blob of queue) await visit(blob);
    });
    for (const lane of await Promise.allSettled(lanes)) if (lane.status === "rejected") throw lane.reason;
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
