import { and, asc, eq, notInArray, type SQL, sql } from "drizzle-orm";
import { type Database, only } from "@/db/database";
import { conversations } from "@/db/schema/conversations";
import { projectMembers, projects } from "@/db/schema/projects";
import { requireProjectRole } from "@/lib/access/project-access";
import { releaseProjectFiles } from "@/lib/artifacts/placement";
import { recordAudit } from "@/lib/auth/audit";
import type { Principal } from "@/lib/auth/principal";
import type { Project, ProjectFields } from "@/lib/contract/project";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";

const MAX_OWNED_PROJECTS = 500;

export async function listProjects(db: Database, { userId }: Principal, which?: SQL): Promise<Project[]> {
  const rows = await db
    .select({
      project: projects,
      role: projectMembers.role,
      members: sql`(select count(*) from ${projectMembers} m where m.project_id = ${projects.id})`.mapWith(Number),
    })
    .from(projects)
    .innerJoin(projectMembers, and(eq(projectMembers.projectId, projects.id), eq(projectMembers.userId, userId)))
    .where(which)
    .orderBy(asc(sql`lower(${projects.name})`));
  return rows.map(({ project, ...rest }) => ({ ...project, ...rest, createdAt: project.createdAt.toISOString() }));
}

export async function getProject(db: Database, principal: Principal, id: string): Promise<Project> {
  await requireProjectRole(db, principal, id, "viewer");
  return only(await listProjects(db, principal, eq(projects.id, id)));
}

export function createProject({ db, now }: Services, principal: Principal, fields: ProjectFields) {
  const { userId } = principal;
  return db.transaction(async (tx) => {
    const owned = await tx.$count(
      projectMembers,
      and(eq(projectMembers.userId, userId), eq(projectMembers.role, "owner")),
    );
    if (owned >= MAX_OWNED_PROJECTS) {
      throw new AppError("limit_exceeded", `An account can own ${MAX_OWNED_PROJECTS} projects. Delete one first.`);
    }
    const { id } = only(await tx.insert(projects).values(fields).returning());
    await tx.insert(projectMembers).values({ projectId: id, userId, role: "owner" });
    await recordAudit({ db: tx, now }, principal, { action: "project.created", target: id });
    return getProject(tx, principal, id);
  });
}

export async function updateProject(db: Database, principal: Principal, id: string, changes: Partial<ProjectFields>) {
  await requireProjectRole(db, principal, id, "owner");
  if (Object.keys(changes).length > 0) await db.update(projects).set(changes).where(eq(projects.id, id));
  return getProject(db, principal, id);
}

/** Deletes no content: files go back to their owners, and conversations to the members who began them. */
export function deleteProject({ db, config, now }: Services, principal: Principal, id: string) {
  return db.transaction(async (tx) => {
    await requireProjectRole(tx, principal, id, "owner");
    // Someone who was removed must not get a conversation back, with all that was said in it since.
    const members = tx
      .select({ id: projectMembers.userId })
      .from(projectMembers)
      .where(eq(projectMembers.projectId, id));
    await tx
      .update(conversations)
      .set({ ownerId: principal.userId })
      .where(and(eq(conversations.projectId, id), notInArray(conversations.ownerId, members)));
    await releaseProjectFiles({ db: tx, config, now }, id);
    await tx.delete(projects).where(eq(projects.id, id));
    await recordAudit({ db: tx, now }, principal, { action: "project.deleted", target: id });
  });
}
