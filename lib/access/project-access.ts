import { and, type Column, eq, sql } from "drizzle-orm";
import type { Database } from "@/db/database";
import { projectMembers } from "@/db/schema/projects";
import type { Principal } from "@/lib/auth/principal";
import { isAtLeast, type ProjectRole } from "@/lib/contract/project-roles";
import { AppError } from "@/lib/errors";

export function requireRole(role: ProjectRole, needed: ProjectRole) {
  if (!isAtLeast(role, needed)) {
    throw new AppError("forbidden", `This needs the project role "${needed}". Ask an owner of the project.`);
  }
}

/** A project looks the same to a stranger as one that does not exist. */
export async function requireProjectRole(db: Database, { userId }: Principal, projectId: string, needed: ProjectRole) {
  const [member] = await db
    .select()
    .from(projectMembers)
    .where(and(eq(projectMembers.projectId, projectId), eq(projectMembers.userId, userId)));
  if (!member) throw new AppError("not_found", "There is no such project, or you are not a member of it.");
  requireRole(member.role, needed);
  return member.role;
}

export async function projectIdsOf(db: Database, userId: string) {
  const rows = await db.select().from(projectMembers).where(eq(projectMembers.userId, userId));
  return rows.map((row) => row.projectId);
}

/** In SQL: whether this user is an editor or an owner of this project. */
export const editsProject = (userId: Column | string, projectId: Column) =>
  sql`exists (select from project_members editing
    where editing.project_id = ${projectId} and editing.user_id = ${userId} and editing.role <> 'viewer')`;

/** Whether a user may add to a project. The answer holds until the transaction ends: a change of their role waits. */
export async function mayAddTo(tx: Database, userId: string, projectId: string) {
  const [member] = await tx
    .select({ role: projectMembers.role })
    .from(projectMembers)
    .where(and(eq(projectMembers.projectId, projectId), eq(projectMembers.userId, userId)))
    .for("share");
  return member !== undefined && isAtLeast(member.role, "editor");
}
