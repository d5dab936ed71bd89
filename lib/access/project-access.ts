import { and, eq } from "drizzle-orm";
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
