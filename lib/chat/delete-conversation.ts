import { and, eq, ne, notExists, or, sql } from "drizzle-orm";
import { artifacts, catalogEntries, shares } from "@/db/schema/artifacts";
import { conversations } from "@/db/schema/conversations";
import { requireConversation } from "@/lib/access/conversation-access";
import { requireProjectRole } from "@/lib/access/project-access";
import { moveToBin } from "@/lib/artifacts/lifecycle/bin";
import { isRunning } from "@/lib/artifacts/links/shares";
import type { Principal } from "@/lib/auth/principal";
import type { Services } from "@/lib/platform/services";

/**
 * Files that began in it go to the bin, unless they are pinned, shared, in another catalog, or not the caller's to
 * delete. A file that was brought in from the library stays there.
 */
export async function deleteConversation({ db, now }: Services, principal: Principal, id: string) {
  const { projectId } = await requireConversation(db, principal, id, "manage");
  const ownsProject = projectId && (await requireProjectRole(db, principal, projectId, "viewer")) === "owner";
  await db.transaction(async (tx) => {
    const elsewhere = and(eq(catalogEntries.artifactId, artifacts.id), ne(catalogEntries.conversationId, id));
    const onlyUsedHere = and(
      eq(artifacts.conversationId, id),
      eq(artifacts.pinned, false),
      or(eq(artifacts.ownerId, principal.userId), ownsProject ? eq(artifacts.projectId, projectId) : undefined),
      notExists(tx.select().from(catalogEntries).where(elsewhere)),
      notExists(
        tx
          .select()
          .from(shares)
          .where(and(eq(shares.artifactId, artifacts.id), isRunning(now()))),
      ),
    );
    await moveToBin(tx, onlyUsedHere, now());
    // A file that outlives this conversation in another's catalog goes with that one instead.
    const heir = tx.select({ id: catalogEntries.conversationId }).from(catalogEntries).where(elsewhere).limit(1);
    await tx
      .update(artifacts)
      .set({ conversationId: sql`(${heir})` })
      .where(eq(artifacts.conversationId, id));
    await tx.delete(conversations).where(eq(conversations.id, id));
  });
}
