import { and, asc, eq, inArray, isNotNull, ne, or } from "drizzle-orm";
import type { Database } from "@/db/database";
import { artifacts } from "@/db/schema/artifacts";
import { blobs } from "@/db/schema/blobs";
import { conversations } from "@/db/schema/conversations";
import { projectMembers, projects } from "@/db/schema/projects";
import { type User, users } from "@/db/schema/users";
import { isReady } from "@/lib/artifacts/artifact";
import { usedBytesOf } from "@/lib/artifacts/blobs/quota";
import { releaseBlobs } from "@/lib/artifacts/blobs/remove-blob";
import { purgeArtifacts } from "@/lib/artifacts/lifecycle/purge-artifacts";
import { handOverFiles, keepNewestPinned, reclaimVersions, releaseProjectFiles } from "@/lib/artifacts/placement";
import { recordAudit } from "@/lib/auth/audit";
import type { Principal } from "@/lib/auth/principal";
import { getUser } from "@/lib/auth/users";
import type { DeletionPreview } from "@/lib/contract/admin";
import { describeSize } from "@/lib/contract/format-bytes";
import { withdrawFromDeliveries } from "@/lib/delivery/connections/withdraw-user";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { keepingAnAdmin } from "./manage-users";

const liveFilesOf = (userId: string, now: Date) => and(eq(artifacts.ownerId, userId), isReady(now));

/** The projects that a user is in or began a conversation in, each with its longest-standing other member of the highest role. */
async function findSuccessors(db: Database, userId: string) {
  const joined = db
    .select({ id: projectMembers.projectId })
    .from(projectMembers)
    .where(eq(projectMembers.userId, userId));
  const begunIn = db
    .select({ id: conversations.projectId })
    .from(conversations)
    .where(eq(conversations.ownerId, userId));
  const { role, createdAt } = projectMembers;
  return db
    .selectDistinctOn([projects.id], {
      projectId: projects.id,
      name: projects.name,
      role,
      successor: { id: users.id, email: users.email },
    })
    .from(projects)
    .leftJoin(projectMembers, and(eq(projectMembers.projectId, projects.id), ne(projectMembers.userId, userId)))
    .leftJoin(users, eq(users.id, projectMembers.userId))
    .where(or(inArray(projects.id, joined), inArray(projects.id, begunIn)))
    .orderBy(projects.id, ne(role, "owner"), isNotNull(users.disabledAt), ne(role, "editor"), asc(createdAt));
}

/** What deleting a user would do now. Projects that have another owner stay as they are, and are not listed. */
export async function previewDeletion({ db, now }: Services, id: string): Promise<DeletionPreview> {
  await getUser(db, id);
  const changing = (await findSuccessors(db, id)).filter(({ role }) => role !== "owner");
  return {
    files: await db.$count(artifacts, liveFilesOf(id, now())),
    projectFiles: await db.$count(artifacts, and(liveFilesOf(id, now()), isNotNull(artifacts.projectId))),
    projects: changing.map(({ name, successor }) => ({ name, newOwner: successor?.email ?? null })),
  };
}

/** A project outlives a member: the successor owns it, and their conversations. One with no other member goes. */
async function leaveProjects(context: Services, userId: string) {
  const { db } = context;
  const successors = await findSuccessors(db, userId);
  await db.delete(projectMembers).where(eq(projectMembers.userId, userId));
  for (const { projectId, successor } of successors) {
    const ofProject = eq(conversations.projectId, projectId);
    if (successor) {
      await db
        .update(projectMembers)
        .set({ role: "owner" })
        .where(and(eq(projectMembers.projectId, projectId), eq(projectMembers.userId, successor.id)));
      await db
        .update(conversations)
        .set({ ownerId: successor.id })
        .where(and(ofProject, eq(conversations.ownerId, userId)));
      await reclaimVersions(db, projectId);
    } else {
      await db.delete(conversations).where(ofProject);
      await releaseProjectFiles(context, projectId);
      await db.delete(projects).where(eq(projects.id, projectId));
    }
  }
}

async function handOverWithinQuota({ db, now }: Services, fromId: string, heir: User) {
  const count = await handOverFiles(db, liveFilesOf(fromId, now()), heir.id);
  const neededBytes = await usedBytesOf(db, heir.id);
  if (count > 0 && heir.quotaBytes !== null && neededBytes > heir.quotaBytes) {
    const message = `With these files, ${heir.email} needs a quota of ${describeSize(neededBytes)}. Raise it first.`;
    throw new AppError("quota_exceeded", message);
  }
  return count;
}

/** The account is disabled first, so a deletion that is cut short leaves it harmless and can be repeated. */
export async function deleteUser(
  services: Services,
  admin: Principal,
  id: string,
  { handOverTo, deleteFiles }: { handOverTo?: string; deleteFiles?: boolean },
) {
  const { db } = services;
  const now = services.now();
  const { email } = await getUser(db, id);
  if (handOverTo === id) throw new AppError("invalid_request", "Hand the files to someone else than their owner.");
  if (handOverTo && deleteFiles) throw new AppError("invalid_request", "Send either handOverTo or deleteFiles=true.");
  const heir = handOverTo ? await getUser(db, handOverTo) : undefined;

  const handedOver = await keepingAnAdmin(db, async (tx) => {
    const context = { ...services, db: tx };
    // From here no upload of theirs can end, so the count holds.
    await tx.update(users).set({ disabledAt: now }).where(eq(users.id, id));
    const files = await tx.$count(artifacts, liveFilesOf(id, now));
    if (files > 0 && !heir && !deleteFiles) {
      const count = files === 1 ? "a file" : `${files} files`;
      const message = `${email} has ${count}. Say who gets them (handOverTo), or that they go for good (deleteFiles=true).`;
      throw new AppError("conflict", message);
    }
    await leaveProjects(context, id);
    await withdrawFromDeliveries(context, id);
    return heir ? handOverWithinQuota(context, id, heir) : 0;
  });
  const removed = await purgeArtifacts(services, eq(artifacts.ownerId, id));
  const leftover = await db.select({ id: blobs.id }).from(blobs).where(eq(blobs.ownerId, id));
  await db.transaction(async (tx) => {
    await keepNewestPinned(tx, eq(artifacts.ownerId, id), now);
    await tx.delete(users).where(eq(users.id, id));
    const details = { removed, ...(heir && { handedOver, to: heir.email }) };
    await recordAudit({ ...services, db: tx }, admin, { action: "user.deleted", target: email, details });
  });
  await releaseBlobs(
    services,
    leftover.map((blob) => blob.id),
  );
}
