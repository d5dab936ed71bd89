import { and, eq, exists, inArray, isNull, ne, notInArray, or, type SQL, sql } from "drizzle-orm";
import { artifacts, catalogEntries, shares } from "@/db/schema/artifacts";
import { conversations } from "@/db/schema/conversations";
import { requireConversation } from "@/lib/access/conversation-access";
import { requireProjectRole } from "@/lib/access/project-access";
import { moveToBin } from "@/lib/artifacts/lifecycle/bin";
import { isRunning } from "@/lib/artifacts/links/shares";
import { leaveConversation } from "@/lib/artifacts/placement";
import type { Principal } from "@/lib/auth/principal";
import type { Services } from "@/lib/platform/services";

/**
 * Documents that began in it go to the bin. One stays whole if any of its versions was made elsewhere, lies in another
 * project, is pinned, shared or in another catalog, or is not the caller's to delete.
 */
export async function deleteConversation({ db, now }: Services, principal: Principal, id: string) {
  const { projectId } = await requireConversation(db, principal, id, "manage");
  const ownsProject = projectId && (await requireProjectRole(db, principal, projectId, "viewer")) === "owner";
  await db.transaction(async (tx) => {
    const beganHere = eq(artifacts.conversationId, id);
    const elsewhere = and(eq(catalogEntries.artifactId, artifacts.id), ne(catalogEntries.conversationId, id));
    const stays = or(
      sql`${artifacts.conversationId} is distinct from ${id}`,
      sql`${artifacts.projectId} is distinct from ${projectId}`,
      eq(artifacts.pinned, true),
      ownsProject ? undefined : ne(artifacts.ownerId, principal.userId),
      exists(tx.select().from(catalogEntries).where(elsewhere)),
      exists(
        tx
          .select()
          .from(shares)
          .where(and(eq(shares.artifactId, artifacts.id), isRunning(now()))),
      ),
    );
    const seriesWhere = (which: SQL | undefined) => tx.select({ id: artifacts.seriesId }).from(artifacts).where(which);
    const isLive = and(isNull(artifacts.deletedAt), isNull(artifacts.purgedAt));
    const staying = seriesWhere(and(inArray(artifacts.seriesId, seriesWhere(beganHere)), isLive, stays));
    await moveToBin(tx, and(beganHere, isLive, notInArray(artifacts.seriesId, staying)), now());
    await leaveConversation(tx, id);
    await tx.delete(conversations).where(eq(conversations.id, id));
  });
}
