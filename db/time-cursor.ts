import { desc, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { z } from "zod";

export const pageQuerySchema = z.object({
  limit: z.coerce.number().int().min(1).max(1000).default(50),
  cursor: z
    .string()
    .regex(/^\d{1,13}_[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}$/, "must be a page's nextCursor")
    .optional(),
});
export type PageQuery = z.infer<typeof pageQuerySchema>;

/** Pages through a table from its newest row. Select `limit + 1` rows, and give them to `cut`. */
export function newestFirst({ createdAt, id }: { createdAt: PgColumn; id: PgColumn }, { limit, cursor }: PageQuery) {
  const [time, lastId] = cursor?.split("_") ?? [];
  return {
    where: time ? sql`(${createdAt}, ${id}) < (${new Date(Number(time)).toISOString()}, ${lastId})` : undefined,
    order: [desc(createdAt), desc(id)],
    cut<Row extends { createdAt: Date; id: string }>(rows: Row[]) {
      const last = rows.length > limit ? rows[limit - 1] : undefined;
      return { rows: rows.slice(0, limit), nextCursor: last ? `${last.createdAt.getTime()}_${last.id}` : null };
    },
  };
}
