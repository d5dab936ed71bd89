import { and, asc, eq, inArray, isNotNull, ne } from "drizzle-orm";
import type { Database } from "@/db/database";
import { artifacts } from "@/db/schema/artifacts";
import { blobs } from "@/db/schema/blobs";
import { conversations } from "@/db/schema/conversations";
import { projectMembers, projects } from "@/db/schema/projects";
import { users } from "@/db/schema/users";
import { isReady } from "@/lib/artifacts/artifact";
import { describeQuota, lockOwner, usedBytesOf } from "@/lib/artifacts/blobs/quota";
import { releaseBlobs } from "@/lib/artifacts/blobs/remove-blob";
import { purgeArtifacts } from "@/lib/artifacts/lifecycle/purge-artifacts";
import { recordAudit } from "@/lib/auth/audit";
import type { Principal } from "@/lib/auth/principal";
import { getUser } from "@/lib/auth/users";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { keepingAnAdmin } from "./manage-users";

/** Gives the heir every live file. Bytes that the heir has already are not counted or kept twice. */
async function handOverFiles(tx: Database, { fromId, toId, now }: { fromId: string; toId: string; now: Date }) {
  const heir = await lockOwner(tx, toId);
  const handed = and(eq(artifacts.ownerId, fromId), isReady(now));
  const hashes = tx.select({ sha256: artifacts.sha256 }).from(artifacts).where(handed);
  const equalBlobs = await tx
    .select()
    .from(blobs)
    .where(and(eq(blobs.ownerId, toId), eq(blobs.state, "ready"), inArray(blobs.sha256, hashes)))
    .orderBy(blobs.id)
    .for("update");
  for (const { id, sha256 } of equalBlobs) {
    const copies = and(handed, isNotNull(artifacts.blobId), eq(artifacts.sha256, sha256 ?? ""));
    await tx.update(artifacts).set({ blobId: id }).where(copies);
  }
  const used = tx.select({ id: artifacts.blobId }).from(artifacts).where(handed);
  await tx.update(blobs).set({ ownerId: toId }).where(inArray(blobs.id, used));
  const { count } = await tx.update(artifacts).set({ ownerId: toId }).where(handed);

  const neededBytes = await usedBytesOf(tx, toId);
  if (count > 0 && heir.quotaBytes !== null && neededBytes > heir.quotaBytes) {
    const message = `With these files, ${heir.email} needs a quota of ${describeQuota(neededBytes)}. Raise it first.`;
    throw new AppError("quota_exceeded", message);
  }
  return count;
}

/** A project outlives a member: its longest-standing member of the highest role owns it, and their conversations. */
async function leaveProjects(tx: Database, userId: string) {
  const memberships = await tx.delete(projectMembers).where(eq(projectMembers.userId, userId)).returning();
  const begun = and(eq(conversations.ownerId, userId), isNotNull(conversations.projectId));
  const threads = await tx.selectDistinct({ projectId: conversations.projectId }).from(conversations).where(begun);
  for (const projectId of new Set([...memberships, ...threads].flatMap((row) => row.projectId ?? []))) {
    const inProject = eq(projectMembers.projectId, projectId);
    const [successor] = await tx
      .select()
      .from(projectMembers)
      .where(inProject)
      .orderBy(ne(projectMembers.role, "owner"), ne(projectMembers.role, "editor"), asc(projectMembers.createdAt))
      .limit(1);
    if (successor) {
      const ownerId = successor.userId;
      await tx
        .update(projectMembers)
        .set({ role: "owner" })
        .where(and(inProject, eq(projectMembers.userId, ownerId)));
      await tx
        .update(conversations)
        .set({ ownerId })
        .where(and(begun, eq(conversations.projectId, projectId)));
    } else {
      await tx.delete(conversations).where(eq(conversations.projectId, projectId));
      await tx.delete(projects).where(eq(projects.id, projectId));
    }
  }
}

/** The account is disabled first, so a deletion that is cut short leaves it harmless and can be repeated. */
export async function deleteUser(services: Services, admin: Principal, id: string, handOverTo?: string) {
  const { db } = services;
  const now = services.now();
  const { email } = await getUser(db, id);
  if (handOverTo === id) throw new AppError("invalid_request", "Hand the files to someone else than their owner.");
  const heir = handOverTo ? await getUser(db, handOverTo) : undefined;

  const handedOver = await keepingAnAdmin(db, async (tx) => {
    await tx.update(users).set({ disabledAt: now }).where(eq(users.id, id));
    return heir ? handOverFiles(tx, { fromId: id, toId: heir.id, now }) : 0;
  });
  const removed = await purgeArtifacts(services, eq(artifacts.ownerId, id));
  const leftover = await db.select({ id: blobs.id }).from(blobs).where(eq(blobs.ownerId, id));
  await db.transaction(async (tx) => {
    await leaveProjects(tx, id);
    await tx.delete(users).where(eq(users.id, id));
    const details = { removed, ...(heir && { handedOver, to: heir.email }) };
    await recordAudit({ ...services, db: tx }, admin, { action: "user.deleted", target: email, details });
  });
  await releaseBlobs(
    services,
    leftover.map((blob) => blob.id),
  );
}
