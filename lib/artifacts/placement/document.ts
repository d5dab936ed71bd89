import { and, eq, exists, gt, inArray, isNull, notExists, type SQL, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import type { Database } from "@/db/database";
import { type ArtifactRow, artifacts } from "@/db/schema/artifacts";
import { isReady } from "../artifact";

/** Another row of the same table, for conditions on a file's other versions. */
export const sibling = alias(artifacts, "sibling");

/**
 * The versions of this file's document. A series is one document, except that stored data can hold a series that lies
 * in several places. Each part of it then counts by itself, so that no change reaches into another project.
 */
export const versionsOf = ({ seriesId, projectId, ownerId }: ArtifactRow) =>
  and(
    eq(artifacts.seriesId, seriesId),
    projectId ? eq(artifacts.projectId, projectId) : and(isNull(artifacts.projectId), eq(artifacts.ownerId, ownerId)),
  );

/** The same, between `sibling` and `artifacts`. */
export const isSibling = and(
  eq(sibling.seriesId, artifacts.seriesId),
  sql`coalesce(${sibling.projectId}, ${sibling.ownerId}) = coalesce(${artifacts.projectId}, ${artifacts.ownerId})`,
);

/** Changes to one document take turns until the transaction ends. Take this lock before any row's. */
export async function lockDocuments(tx: Database, files: Pick<ArtifactRow, "seriesId">[]) {
  for (const seriesId of [...new Set(files.map((file) => file.seriesId))].sort()) {
    await tx.execute(sql`select pg_advisory_xact_lock(hashtext(${seriesId}))`);
  }
}

/** The condition for the files that match `which`, with all others of their series. */
export const withTheirSeries = (tx: Database, which: SQL | undefined) =>
  inArray(artifacts.seriesId, tx.select({ id: artifacts.seriesId }).from(artifacts).where(which));

/** Call after a version of the matching files was pinned, removed or brought back. */
export async function keepNewestPinned(tx: Database, which: SQL | undefined, now: Date) {
  const readySiblings = (condition: SQL) =>
    tx
      .select({ id: sibling.id })
      .from(sibling)
      .where(and(isSibling, isReady(now, sibling), condition));
  await tx
    .update(artifacts)
    .set({ pinned: true, expiresAt: null })
    .where(
      and(
        withTheirSeries(tx, which),
        isReady(now),
        eq(artifacts.pinned, false),
        exists(readySiblings(eq(sibling.pinned, true))),
        notExists(readySiblings(gt(sibling.version, artifacts.version))),
      ),
    );
}

/** Where versions of these series have come to lie apart, each part becomes a series of its own. */
export async function separateSeries(tx: Database, seriesIds: string[], now: Date) {
  if (seriesIds.length === 0) return;
  const ids = sql`string_to_array(${seriesIds.join()}, ',')::uuid[]`;
  const separated = await tx.execute<{ id: string }>(sql`
    update artifacts set series_id = parts.first_id
    from (
      select id, first_value(id) over (partition by series_id, coalesce(project_id, owner_id) order by version) as first_id
      from artifacts where series_id = any(${ids})
    ) parts
    where artifacts.id = parts.id and artifacts.series_id <> parts.first_id
    returning artifacts.series_id as id`);
  const touched = [...seriesIds, ...separated.map(({ id }) => id)].join();
  await keepNewestPinned(tx, sql`${artifacts.seriesId} = any(string_to_array(${touched}, ',')::uuid[])`, now);
}
