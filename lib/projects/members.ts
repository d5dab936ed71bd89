import { and, asc, eq, inArray, notInArray } from "drizzle-orm";
import type { Database } from "@/db/database";
import { connectionGrants, connections } from "@/db/schema/delivery";
import { projectMembers, projects } from "@/db/schema/projects";
import { users } from "@/db/schema/users";
import { requireProjectRole } from "@/lib/access/project-access";
import { reclaimVersions } from "@/lib/artifacts/placement";
import { recordAudit } from "@/lib/auth/audit";
import type { Principal } from "@/lib/auth/principal";
import { findUserByEmail } from "@/lib/auth/users";
import type { ProjectMember } from "@/lib/contract/project";
import type { ProjectRole } from "@/lib/contract/project-roles";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";

export async function listMembers(db: Database, principal: Principal, projectId: string): Promise<ProjectMember[]> {
  await requireProjectRole(db, principal, projectId, "viewer");
  return db
    .select({ userId: users.id, email: users.email, role: projectMembers.role })
    .from(projectMembers)
    .innerJoin(users, eq(users.id, projectMembers.userId))
    .where(eq(projectMembers.projectId, projectId))
    .orderBy(asc(users.email));
}

export async function addMember(
  services: Services,
  principal: Principal,
  projectId: string,
  { email, role }: Omit<ProjectMember, "userId">,
): Promise<ProjectMember> {
  const { db } = services;
  await requireProjectRole(db, principal, projectId, "owner");
  const user = await findUserByEmail(db, email);
  if (!user) throw new AppError("invalid_request", `There is no account for ${email}. Ask an admin to invite them.`);
  const values = { projectId, userId: user.id, role };
  const [added] = await db.insert(projectMembers).values(values).onConflictDoNothing().returning();
  if (!added) throw new AppError("conflict", `${email} is a member already.`);
  await recordAudit(services, principal, { action: "member.added", target: email, details: { projectId, role } });
  return { userId: user.id, email, role };
}

/** A connection is lent to a project by a member, and leaves with them. */
async function revokeLapsedGrants(tx: Database, projectId: string) {
  const members = tx
    .select({ id: projectMembers.userId })
    .from(projectMembers)
    .where(eq(projectMembers.projectId, projectId));
  const ofOutsiders = tx
    .select({ id: connections.id })
    .from(connections)
    .where(notInArray(connections.ownerId, members));
  await tx
    .delete(connectionGrants)
    .where(and(eq(connectionGrants.projectId, projectId), inArray(connectionGrants.connectionId, ofOutsiders)));
}

/** Gives a member another role, or with null removes them. Anyone may remove themselves. */
export function setMemberRole(
  { db, now }: Services,
  principal: Principal,
  { projectId, userId, role }: { projectId: string; userId: string; role: ProjectRole | null },
): Promise<ProjectMember> {
  return db.transaction(async (tx) => {
    // Two owners who step down at once take turns, so that the second learns it is the last.
    await tx.select().from(projects).where(eq(projects.id, projectId)).for("no key update");
    const isLeaving = role === null && userId === principal.userId;
    await requireProjectRole(tx, principal, projectId, isLeaving ? "viewer" : "owner");
    const members = await listMembers(tx, principal, projectId);
    const member = members.find((candidate) => candidate.userId === userId);
    if (!member) throw new AppError("not_found", "This project has no such member.");
    if (role !== "owner" && !members.some((other) => other !== member && other.role === "owner")) {
      throw new AppError("conflict", "A project needs an owner. Make someone else an owner first, or delete it.");
    }

    const row = and(eq(projectMembers.projectId, projectId), eq(projectMembers.userId, userId));
    await (role ? tx.update(projectMembers).set({ role }).where(row) : tx.delete(projectMembers).where(row));
    if (role === null || role === "viewer") {
      await reclaimVersions(tx, projectId);
      await revokeLapsedGrants(tx, projectId);
    }
    await recordAudit({ db: tx, now }, principal, {
      action: role ? "member.changed" : "member.removed",
      target: member.email,
      details: { projectId, ...(role && { role }) },
    });
    return { ...member, role: role ?? member.role };
  });
}
