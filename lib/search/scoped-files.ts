import { and, desc, eq, inArray, or, type SQL, sql } from "drizzle-orm";
import { artifacts, catalogEntries } from "@/db/schema/artifacts";
import { indexedFiles } from "@/db/schema/search";
import { visibleTo } from "@/lib/artifacts/access";
import { isReady } from "@/lib/artifacts/artifact";
import { type Narrowing, sourcesOf } from "@/lib/artifacts/catalog/list-artifacts";
import type { Principal } from "@/lib/auth/principal";
import type { Services } from "@/lib/platform/services";

/** With both, the files of either. With neither, the whole library. */
export type Scope = { conversationId?: string; projectId?: string };

const { id, position, ownerId, fileName, contentType, kind, tags, body, sizeBytes, seriesId, version, createdAt } =
  artifacts;
const columns = {
  id,
  position,
  ownerId,
  fileName,
  contentType,
  kind,
  tags,
  body,
  sizeBytes,
  seriesId,
  version,
  createdAt,
};

/** The files of a scope that the principal may see. Every search reads through this, and so finds no others. */
export async function openScope(services: Services, principal: Principal, { conversationId, projectId }: Scope) {
  const { db } = services;
  const visible = await visibleTo(services, principal);
  const catalog = (id: string) =>
    db.select({ id: catalogEntries.artifactId }).from(catalogEntries).where(eq(catalogEntries.conversationId, id));
  const places = [
    ...(conversationId ? [inArray(artifacts.id, catalog(conversationId))] : []),
    ...(projectId ? [eq(artifacts.projectId, projectId)] : []),
  ];
  const sources = places.length > 0 ? places : sourcesOf(principal, visible.projectIds);
  // A conversation may hold an old version and not the new one.
  const isCurrent = sql`(select true from artifacts newer
    where newer.series_id = ${artifacts.seriesId} and newer.version > ${artifacts.version}
      and newer.deleted_at is null and newer.purged_at is null
      and (newer.owner_id = ${artifacts.ownerId} or newer.project_id = ${artifacts.projectId}) limit 1) is null`;
  const standing = and(visible.condition, isReady(services.now()), conversationId ? undefined : isCurrent);

  async function newest(limit: number, narrowing?: Narrowing) {
    const read = (source: SQL | undefined) =>
      db
        .select({ ...columns, index: indexedFiles })
        .from(artifacts)
        .leftJoin(indexedFiles, eq(indexedFiles.artifactId, artifacts.id))
        .where(and(source, standing, narrowing?.condition))
        .orderBy(desc(artifacts.position))
        .limit(limit);
    const pages = await Promise.all((narrowing?.isFew ? [or(...sources)] : sources).map(read));
    const merged = [...new Map(pages.flat().map((row) => [row.id, row])).values()];
    return merged.sort((a, b) => b.position - a.position).slice(0, limit);
  }
  return { newest, sources };
}

export type OpenScope = Awaited<ReturnType<typeof openScope>>;
export type ScopedFile = Awaited<ReturnType<OpenScope["newest"]>>[number];

/** Each document once, in its highest version, newest first. */
export function latestVersions(files: ScopedFile[]) {
  const rising = files.toSorted((a, b) => a.version - b.version);
  return [...new Map(rising.map((file) => [file.seriesId, file])).values()].sort((a, b) => b.position - a.position);
}
