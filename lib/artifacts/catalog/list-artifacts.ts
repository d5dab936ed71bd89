import { and, eq, gt, ilike, inArray, isNotNull, isNull, like, lte, type SQL, sql } from "drizzle-orm";
import { containing, type Database } from "@/db/database";
import { artifacts, catalogEntries } from "@/db/schema/artifacts";
import { requireConversation } from "@/lib/access/conversation-access";
import { requireProjectRole } from "@/lib/access/project-access";
import type { Principal } from "@/lib/auth/principal";
import type { ArtifactFilter } from "@/lib/contract/artifact";
import { BIN_DAYS } from "@/lib/contract/limits";
import type { Services } from "@/lib/platform/services";
import { visibleTo } from "../access";
import { type Artifact, isReady, selectArtifacts } from "../artifact";
import { addDays } from "../lifecycle/retention";
import { isSibling, sibling } from "../placement";
import { listOrders } from "./list-orders";

/** What a search adds to a list. `isFew` says that the condition names its files, so that no list need be walked. */
export type Narrowing = { condition: SQL | undefined; isFew: boolean };

/** An OR cannot be read in order from an index, so a page of the library merges one ordered read of each of these. */
export const sourcesOf = ({ userId }: Principal, projectIds: string[]) => [
  eq(artifacts.ownerId, userId),
  ...projectIds.map((id) => eq(artifacts.projectId, id)),
];

function conditionsOf(db: Database, filter: ArtifactFilter, now: Date): (SQL | undefined)[] {
  const { kind, origin, tag, contentType, conversationId, projectId, pinned, expiresWithinDays } = filter;
  const inCatalog = (id: string) =>
    db.select({ id: catalogEntries.artifactId }).from(catalogEntries).where(eq(catalogEntries.conversationId, id));
  const inBin = and(
    isNotNull(artifacts.deletedAt),
    isNull(artifacts.purgedAt),
    gt(artifacts.deletedAt, addDays(now, -BIN_DAYS)),
  );
  const newerVersion = db
    .select({ id: sibling.id })
    .from(sibling)
    .where(and(isSibling, gt(sibling.version, artifacts.version), isReady(now, sibling)))
    .limit(1);
  return [
    filter.deleted ? inBin : isReady(now),
    // PostgreSQL may turn NOT EXISTS into a join over the whole table. This stays one look-up for each row.
    filter.newestOnly ? sql`${newerVersion} is null` : undefined,
    filter.name ? ilike(artifacts.fileName, containing(filter.name.normalize())) : undefined,
    kind && eq(artifacts.kind, kind),
    origin && eq(artifacts.origin, origin),
    tag ? sql`${artifacts.tags} ? ${tag}` : undefined,
    contentType ? like(artifacts.contentType, containing(contentType.toLowerCase()).slice(1)) : undefined,
    conversationId ? inArray(artifacts.id, inCatalog(conversationId)) : undefined,
    projectId ? eq(artifacts.projectId, projectId) : undefined,
    pinned === undefined ? undefined : eq(artifacts.pinned, pinned),
    expiresWithinDays ? lte(artifacts.expiresAt, addDays(now, expiresWithinDays)) : undefined,
  ];
}

/** A page of what the principal may see. */
export async function listArtifacts(
  services: Services,
  principal: Principal,
  filter: Omit<ArtifactFilter, "q">,
  narrowing?: Narrowing,
): Promise<{ artifacts: Artifact[]; nextCursor: string | null }> {
  const { db } = services;
  const { conversationId, projectId } = filter;
  const page = listOrders[filter.order ?? "newest"](filter);
  if (conversationId) await requireConversation(db, principal, conversationId, "read");
  if (projectId) await requireProjectRole(db, principal, projectId, "viewer");

  const { condition, projectIds } = await visibleTo(services, principal);
  const conditions = [...conditionsOf(db, filter, services.now()), page.where, narrowing?.condition];
  const sources = narrowing?.isFew || conversationId || projectId ? [condition] : sourcesOf(principal, projectIds);
  const pages = await Promise.all(
    sources.map((source) =>
      selectArtifacts(db, principal.userId)
        .where(and(source, ...conditions))
        .orderBy(...page.order)
        .limit(page.limit),
    ),
  );
  const merged = [...new Map(pages.flat().map((row) => [row.id, row])).values()].sort(page.compare);
  const { rows, nextCursor } = page.cut(merged);
  return { artifacts: rows, nextCursor };
}
