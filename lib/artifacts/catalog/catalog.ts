import { and, asc, eq, inArray, type SQL, sql } from "drizzle-orm";
import type { Database } from "@/db/database";
import { artifacts, catalogEntries } from "@/db/schema/artifacts";
import type { ConversationRow } from "@/db/schema/conversations";
import type { Principal } from "@/lib/auth/principal";
import type { Services } from "@/lib/platform/services";
import { requireArtifact, visibleTo } from "../access";
import { type Artifact, isReady, selectArtifacts } from "../artifact";

const inCatalogOf = (conversationId: string) => eq(catalogEntries.conversationId, conversationId);

/** The conversation's ready artifacts that this user may see, oldest first. */
export async function listCatalog(
  services: Services,
  principal: Principal,
  conversationId: string,
  page?: { where: SQL | undefined; limit: number },
): Promise<Artifact[]> {
  const { condition } = await visibleTo(services, principal);
  const all = selectArtifacts(services.db, principal.userId)
    .innerJoin(catalogEntries, eq(catalogEntries.artifactId, artifacts.id))
    .where(and(inCatalogOf(conversationId), isReady(services.now()), condition, page?.where))
    .orderBy(asc(artifacts.position));
  return page ? all.limit(page.limit) : all;
}

export async function isInCatalog(db: Database, conversationId: string, artifactId: string) {
  return (
    (await db.$count(catalogEntries, and(inCatalogOf(conversationId), eq(catalogEntries.artifactId, artifactId)))) > 0
  );
}

/** Checks that the principal may bring these files into a conversation, and gives them. */
export async function requireLinkable(
  services: Services,
  principal: Principal,
  conversationId: string,
  references: string[],
) {
  const linkable = new Map<string, Artifact>();
  for (const reference of references) {
    const artifact = await requireArtifact(services, principal, reference, "read");
    const isThere = await isInCatalog(services.db, conversationId, artifact.id);
    linkable.set(artifact.id, isThere ? artifact : await requireArtifact(services, principal, reference, "write"));
  }
  return [...linkable.values()];
}

/** Adds artifacts to a catalog. It does not move them: `attachFiles` does. */
export async function linkToCatalog(
  db: Database,
  conversation: Pick<ConversationRow, "id">,
  { artifactIds, messageId }: { artifactIds: string[]; messageId?: string },
) {
  if (artifactIds.length === 0) return;
  await db
    .insert(catalogEntries)
    .values([...new Set(artifactIds)].map((artifactId) => ({ conversationId: conversation.id, artifactId, messageId })))
    .onConflictDoUpdate({
      target: [catalogEntries.conversationId, catalogEntries.artifactId],
      set: { messageId: sql`coalesce(${catalogEntries.messageId}, excluded.message_id)` },
    });
}

export async function unlinkFromCatalog(db: Database, conversationId: string, artifactId: string) {
  await db.delete(catalogEntries).where(and(inCatalogOf(conversationId), eq(catalogEntries.artifactId, artifactId)));
}

/** The first message that holds each artifact. */
export async function firstMessageIds(db: Database, conversationId: string, list: Artifact[]) {
  const ids = list.map(({ id }) => id);
  const entries = await db
    .select()
    .from(catalogEntries)
    .where(and(inCatalogOf(conversationId), inArray(catalogEntries.artifactId, ids)));
  return new Map(entries.map((entry) => [entry.artifactId, entry.messageId]));
}
