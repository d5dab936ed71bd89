import { and, ilike, or } from "drizzle-orm";
import { containing, type Database } from "@/db/database";
import { auditEvents, purgeRuns } from "@/db/schema/installation";
import type { AuditPage } from "@/lib/contract/admin";
import { newestFirst, type PageQuery } from "@/lib/platform/cursor";

export async function listAuditEvents(db: Database, { q, ...query }: PageQuery & { q?: string }): Promise<AuditPage> {
  const { actorEmail, action, target } = auditEvents;
  const matches = q ? or(...[actorEmail, action, target].map((column) => ilike(column, containing(q)))) : undefined;
  const page = newestFirst(auditEvents, query);
  const { rows, nextCursor } = page.cut(
    await db
      .select()
      .from(auditEvents)
      .where(and(matches, page.where))
      .orderBy(...page.order)
      .limit(page.limit),
  );
  return { events: rows.map((row) => ({ ...row, createdAt: row.createdAt.toISOString() })), nextCursor };
}

export async function listPurgeRuns(db: Database, query: PageQuery) {
  const page = newestFirst(purgeRuns, query);
  const { rows, nextCursor } = page.cut(
    await db
      .select()
      .from(purgeRuns)
      .where(page.where)
      .orderBy(...page.order)
      .limit(page.limit),
  );
  const runs = rows.map(({ createdAt, finishedAt, ...run }) => ({
    ...run,
    startedAt: createdAt.toISOString(),
    finishedAt: finishedAt.toISOString(),
  }));
  return { runs, nextCursor };
}
