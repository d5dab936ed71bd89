import { and, eq, inArray, isNotNull, type SQL, sql } from "drizzle-orm";
import type { Database } from "@/db/database";
import { artifacts } from "@/db/schema/artifacts";
import { blobs } from "@/db/schema/blobs";
import { conversations } from "@/db/schema/conversations";
import { editsProject } from "@/lib/access/project-access";
import { lockOwner } from "../blobs/quota";
import { revokeLapsedConversationShares } from "../links/conversation-links";
import { revokeLapsedShares } from "../links/shares";

/** Gives someone the matching files. Bytes that they have already are not counted or kept twice. */
export async function handOverFiles(tx: Database, which: SQL | undefined, toId: string) {
  await lockOwner(tx, toId);
  const hashes = tx.select({ sha256: artifacts.sha256 }).from(artifacts).where(which);
  const equalBlobs = await tx
    .select()
    .from(blobs)
    .where(and(eq(blobs.ownerId, toId), eq(blobs.state, "ready"), inArray(blobs.sha256, hashes)))
    .orderBy(blobs.id)
    .for("update");
  for (const { id, sha256 } of equalBlobs) {
    const copies = and(which, isNotNull(artifacts.blobId), eq(artifacts.sha256, sha256 ?? ""));
    await tx.update(artifacts).set({ blobId: id }).where(copies);
  }
  const used = tx.select({ id: artifacts.blobId }).from(artifacts).where(which);
  await tx.update(blobs).set({ ownerId: toId }).where(inArray(blobs.id, used));
  return (await tx.update(artifacts).set({ ownerId: toId }).where(which)).count;
}

/**
 * Call when someone has stopped being an editor of a project, or files have come into it. The versions that they added
 * to others' documents pass to whoever began the document or, if that person has left too, to an owner of the project.
 * Their share links to files that are not theirs end.
 */
export async function reclaimVersions(tx: Database, projectId: string) {
  const successors = await tx.execute<{ userId: string | null; ids: string }>(sql`
    select coalesce(
        (select user_id from project_members where project_id = ${projectId} and user_id = first.owner_id),
        (select user_id from project_members where project_id = ${projectId} and role = 'owner' order by created_at limit 1)
      ) as "userId", string_agg(artifacts.id::text, ',') as ids
    from artifacts, lateral (
      select owner_id from artifacts sibling
      where sibling.series_id = artifacts.series_id and sibling.project_id = ${projectId} order by version limit 1
    ) first
    where artifacts.project_id = ${projectId} and artifacts.version > 1 and artifacts.owner_id <> first.owner_id
      and not ${editsProject(artifacts.ownerId, artifacts.projectId)}
    group by 1 order by 1`);
  for (const { userId, ids } of successors) {
    if (userId) await handOverFiles(tx, sql`${artifacts.id} = any(string_to_array(${ids}, ',')::uuid[])`, userId);
  }
  await revokeLapsedShares(tx, eq(artifacts.projectId, projectId));
  await revokeLapsedConversationShares(tx, eq(conversations.projectId, projectId));
}
