import { and, eq, exists, inArray, isNull, ne, notExists, type SQL, sql } from "drizzle-orm";
import type { Database } from "@/db/database";
import { artifacts, catalogEntries } from "@/db/schema/artifacts";
import { type ConversationRow, conversations } from "@/db/schema/conversations";
import { mayAddTo, requireProjectRole } from "@/lib/access/project-access";
import { recordAudit } from "@/lib/auth/audit";
import type { Principal } from "@/lib/auth/principal";
import { getUser } from "@/lib/auth/users";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { mayDelete } from "../access";
import { type Artifact, selectArtifacts } from "../artifact";
import { startRetention } from "../lifecycle/retention";
import { revokeLapsedShares } from "../links/shares";
import { isSibling, keepNewestPinned, lockDocuments, separateSeries, sibling, versionsOf } from "./document";
import { reclaimVersions } from "./hand-over";

type Context = Pick<Services, "db" | "config" | "now">;

const isIn = (projectId: string | null) =>
  projectId ? eq(artifacts.projectId, projectId) : isNull(artifacts.projectId);

/** Out of every project, each person keeps the versions that they made, as a document of their own. */
async function setProject({ db, now }: Context, which: SQL | undefined, projectId: string | null) {
  const moved = await db.update(artifacts).set({ projectId }).where(which).returning({ seriesId: artifacts.seriesId });
  if (moved.length === 0) return;
  if (projectId) return reclaimVersions(db, projectId);
  const seriesIds = [...new Set(moved.map(({ seriesId }) => seriesId))];
  await revokeLapsedShares(db, sql`${artifacts.seriesId} = any(string_to_array(${seriesIds.join()}, ',')::uuid[])`);
  await separateSeries(db, seriesIds, now());
}

/** Moves a file with all its versions. That takes them from the members of their project, as deleting would. */
export async function moveDocument(context: Context, principal: Principal, artifact: Artifact, to: string | null) {
  if (to === artifact.projectId) return;
  const versions = await selectArtifacts(context.db, principal.userId).where(versionsOf(artifact));
  if (versions.some((version) => !version.purgedAt && !mayDelete(principal, version))) {
    const message = `Moving a document with someone else's versions needs the project role "owner". Ask an owner of the project.`;
    throw new AppError("forbidden", message);
  }
  if (to) await requireProjectRole(context.db, principal, to, "editor");
  await setProject(context, versionsOf(artifact), to);
  if (versions.some(({ ownerId }) => ownerId !== principal.userId)) {
    const details = { from: artifact.projectId, to };
    await recordAudit(context, principal, { action: "file.moved", target: artifact.id, details });
  }
}

/**
 * For files that the principal brings into a conversation. Their private documents join its project, so that its
 * members can see them. `uploadedIds` are those uploaded for a message, perhaps before the conversation existed: they
 * count as begun there, and go when it is deleted.
 */
export async function attachFiles(
  tx: Database,
  { userId }: Principal,
  { id, projectId }: ConversationRow,
  { files, uploadedIds = [] }: { files: Artifact[]; uploadedIds?: string[] },
) {
  const isOwn = eq(artifacts.ownerId, userId);
  const joining = files.filter((file) => !file.projectId);
  if (projectId && joining.length > 0) {
    await lockDocuments(tx, joining);
    const seriesIds = joining.map(({ seriesId }) => seriesId);
    await tx
      .update(artifacts)
      .set({ projectId })
      .where(and(inArray(artifacts.seriesId, seriesIds), isOwn, isIn(null)));
  }
  const uploads = files.flatMap((file) => (file.origin === "uploaded" && uploadedIds.includes(file.id) ? file.id : []));
  if (uploads.length === 0) return;
  await tx
    .update(artifacts)
    .set({ conversationId: id })
    .where(and(inArray(artifacts.id, uploads), isOwn, isNull(artifacts.conversationId), isIn(projectId)));
}

/**
 * A conversation that moves takes along the documents in it that lay where it did and are wholly the mover's own,
 * unless another conversation of its project uses them.
 */
export async function moveWithConversation(
  context: Context,
  { userId }: Principal,
  { id, projectId: from }: ConversationRow,
  to: string | null,
) {
  if (from === to) return;
  const { db } = context;
  const siblings = () => db.select({ id: sibling.id }).from(sibling);
  const inCatalogOf = (which: SQL | undefined) =>
    siblings()
      .innerJoin(catalogEntries, eq(catalogEntries.artifactId, sibling.id))
      .innerJoin(conversations, eq(conversations.id, catalogEntries.conversationId))
      .where(and(isSibling, which));
  const taken = and(
    isIn(from),
    from ? undefined : eq(artifacts.ownerId, userId),
    exists(inCatalogOf(eq(conversations.id, id))),
    notExists(siblings().where(and(isSibling, ne(sibling.ownerId, userId), isNull(sibling.purgedAt)))),
    from ? notExists(inCatalogOf(and(eq(conversations.projectId, from), ne(conversations.id, id)))) : undefined,
  );
  await lockDocuments(db, await db.select({ seriesId: artifacts.seriesId }).from(artifacts).where(taken));
  await setProject(context, taken, to);
}

/** Before a conversation is deleted: a file that began in it passes to another that holds it and lies where it does. */
export async function leaveConversation(tx: Database, id: string) {
  const next = tx
    .select({ id: conversations.id })
    .from(catalogEntries)
    .innerJoin(conversations, eq(conversations.id, catalogEntries.conversationId))
    .where(
      and(
        eq(catalogEntries.artifactId, artifacts.id),
        ne(conversations.id, id),
        sql`coalesce(${conversations.projectId}, ${conversations.ownerId}) = coalesce(${artifacts.projectId}, ${artifacts.ownerId})`,
      ),
    )
    .limit(1);
  await tx
    .update(artifacts)
    .set({ conversationId: sql`(${next})` })
    .where(eq(artifacts.conversationId, id));
}

/** Before a project is deleted: its files go back to their owners. */
export const releaseProjectFiles = (context: Context, projectId: string) => setProject(context, isIn(projectId), null);

/**
 * For a file that was just taken out of the bin. It starts a new period if its own ran out meanwhile, and comes back
 * as a private file for someone who may no longer add to its project.
 */
export async function placeRestoredFile(context: Context, { userId }: Principal, artifact: Artifact) {
  const { db, config } = context;
  const now = context.now();
  const restored = eq(artifacts.id, artifact.id);
  if (artifact.expiresAt && artifact.expiresAt <= now) {
    const period = await startRetention(db, config, await getUser(db, artifact.ownerId), now);
    await db.update(artifacts).set(period).where(restored);
  }
  if (artifact.projectId && !(await mayAddTo(db, userId, artifact.projectId)))
    await setProject(context, restored, null);
  await keepNewestPinned(db, restored, now);
}
