import { and, eq, gt, ilike, inArray, isNotNull, isNull, like, lte, or, type SQL, sql } from "drizzle-orm";
import { union } from "drizzle-orm/pg-core";
import { containing, type Database } from "@/db/database";
import { artifacts, artifactTexts, catalogEntries, withoutAccents } from "@/db/schema/artifacts";
import { requireConversation } from "@/lib/access/conversation-access";
import { requireProjectRole } from "@/lib/access/project-access";
import type { Principal } from "@/lib/auth/principal";
import type { ArtifactFilter } from "@/lib/contract/artifact";
import { BIN_DAYS } from "@/lib/contract/limits";
import type { Services } from "@/lib/platform/services";
import { visibleTo } from "../access";
import { type Artifact, isReady, selectArtifacts } from "../artifact";
import { addDays } from "../lifecycle/retention";
import { listOrders } from "./list-orders";

/**
 * Every word somewhere in the labels, or in the text: as words of any inflection, or else as the literal phrase.
 * `visible` keeps a query that no index narrows, such as one letter, from reading the documents of everyone.
 */
function matching(db: Database, query: string, visible: SQL | undefined) {
  const inLabel = (word: string) => ilike(artifacts.searchLabel, withoutAccents(sql`${containing(word)}`));
  const byLabel = db
    .select({ id: artifacts.id })
    .from(artifacts)
    .where(and(visible, ...query.split(/\s+/).map(inLabel)));
  const hasWords = sql`${artifactTexts.words} @@ plainto_tsquery('english', ${query})`;
  const byText = db
    .select({ id: artifacts.id })
    .from(artifactTexts)
    .innerJoin(artifacts, eq(artifacts.id, artifactTexts.artifactId))
    .where(and(visible, or(hasWords, ilike(artifactTexts.content, containing(query)))));
  // As an array the matches come first, from their indexes. As a join the planner may walk the whole library.
  return sql`${artifacts.id} = any(array(${union(byLabel, byText)}))`;
}

function conditionsOf(db: Database, filter: ArtifactFilter, now: Date): (SQL | undefined)[] {
  const { kind, origin, tag, contentType, conversationId, projectId, pinned, expiresWithinDays } = filter;
  const inCatalog = (id: string) =>
    db.select({ id: catalogEntries.artifactId }).from(catalogEntries).where(eq(catalogEntries.conversationId, id));
  const inBin = and(
    isNotNull(artifacts.deletedAt),
    isNull(artifacts.purgedAt),
    gt(artifacts.deletedAt, addDays(now, -BIN_DAYS)),
  );
  return [
    filter.deleted ? inBin : isReady(now),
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
  filter: ArtifactFilter,
): Promise<{ artifacts: Artifact[]; nextCursor: string | null }> {
  const { db } = services;
  const { q, conversationId, projectId } = filter;
  const page = listOrders[filter.order ?? "newest"](filter);
  if (conversationId) await requireConversation(db, principal, conversationId, "read");
  if (projectId) await requireProjectRole(db, principal, projectId, "viewer");

  const { condition, projectIds } = await visibleTo(services, principal);
  const conditions = [...conditionsOf(db, filter, services.now()), page.where];
  if (q) conditions.push(matching(db, q.normalize(), condition));
  // An OR cannot be read in order from an index, so a plain page merges one ordered read a source.
  const sources =
    q || conversationId || projectId
      ? [condition]
      : [eq(artifacts.ownerId, principal.userId), ...projectIds.map((id) => eq(artifacts.projectId, id))];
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
