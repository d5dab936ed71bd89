import { asc, desc, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import { z } from "zod";
import { AppError } from "@/lib/errors";

export const pageQuerySchema = z.object({
  limit: z.coerce.number().int().min(1).max(1000).default(50),
  cursor: z.string().max(400).optional().describe("The `nextCursor` of the page before."),
});
export type PageQuery = z.infer<typeof pageQuerySchema>;

type Key = Date | number | string | null;

const LAST_MOMENT = Date.UTC(10_000, 0, 1) - 1;

/** Gives undefined for text that is no value of this column. */
function readKey(column: PgColumn, text: string) {
  if (column.columnType === "PgUUID") return z.guid().safeParse(text).data;
  if (column.dataType === "string") return text;
  if (!/^\d{1,15}$/.test(text)) return undefined;
  if (column.dataType !== "date") return Number(text);
  return Number(text) <= LAST_MOMENT ? new Date(Number(text)).toISOString() : undefined;
}

function readCursor(columns: PgColumn[], cursor: string) {
  const texts = cursor.split("_");
  const keys = columns.map((column, index) =>
    readKey(column, index < columns.length - 1 ? (texts[index] ?? "") : texts.slice(index).join("_")),
  );
  if (!keys.includes(undefined)) return keys;
  throw new AppError("invalid_request", "The `cursor` must be the `nextCursor` of the page before.");
}

/**
 * Pages through rows in the order of `keys`, which together are unique and are named as the selected rows name them.
 * A cursor is the last row's keys joined by `_`, with times in milliseconds, so it still works once that row is gone.
 * Only the last key may be free text. Select with `where`, `order` and `limit`, and give the rows to `cut`.
 */
export function pageBy<Name extends string>(
  keys: Record<Name, PgColumn>,
  direction: "asc" | "desc",
  { limit, cursor }: PageQuery,
) {
  const columns = Object.values<PgColumn>(keys);
  const beyond = sql.raw(direction === "asc" ? ">" : "<");
  const cursorOf = (row: Record<Name, Key>) =>
    (Object.keys(keys) as Name[]).map((name) => row[name]?.valueOf()).join("_");
  return {
    where: cursor ? sql`${columns} ${beyond} ${readCursor(columns, cursor)}` : undefined,
    order: columns.map(direction === "asc" ? asc : desc),
    /** One more than a page, which tells whether there is another. */
    limit: limit + 1,
    cut<Row extends Record<Name, Key>>(rows: Row[]) {
      const last = rows.length > limit ? rows[limit - 1] : undefined;
      return { rows: rows.slice(0, limit), nextCursor: last ? cursorOf(last) : null };
    },
  };
}

export const newestFirst = ({ createdAt, id }: { createdAt: PgColumn; id: PgColumn }, query: PageQuery) =>
  pageBy({ createdAt, id }, "desc", query);
