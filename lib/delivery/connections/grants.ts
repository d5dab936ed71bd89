import { eq, inArray } from "drizzle-orm";
import type { Database } from "@/db/database";
import { type ConnectionRow, connectionGrants } from "@/db/schema/delivery";
import { users } from "@/db/schema/users";
import { projectIdsOf } from "@/lib/access/project-access";
import type { Grant } from "@/lib/contract/connection";
import { AppError } from "@/lib/errors";
import { channelOf } from "../channels/channels";

export function requireTools({ service }: ConnectionRow, names: string[]) {
  const known = channelOf(service).tools.map(({ name }) => name);
  const stray = names.find((name) => !known.includes(name));
  if (stray !== undefined) {
    throw new AppError("invalid_request", `This service has no tool "${stray}". It has: ${known.join(", ")}.`);
  }
}

/** In the order given. */
export async function userIdsOf(db: Database, emails: string[]): Promise<string[]> {
  const found = await db.select({ id: users.id, email: users.email }).from(users).where(inArray(users.email, emails));
  return emails.map((email) => {
    const user = found.find((candidate) => candidate.email === email);
    if (!user) throw new AppError("invalid_request", `${email} has no account here. Ask an admin to invite them.`);
    return user.id;
  });
}

export async function listGrants(db: Database, connectionId: string): Promise<Grant[]> {
  const rows = await db
    .select({ email: users.email, projectId: connectionGrants.projectId, tools: connectionGrants.tools })
    .from(connectionGrants)
    .leftJoin(users, eq(users.id, connectionGrants.userId))
    .where(eq(connectionGrants.connectionId, connectionId))
    .orderBy(users.email, connectionGrants.projectId);
  return rows.map(({ email, projectId, tools }) => ({
    email: email ?? undefined,
    projectId: projectId ?? undefined,
    tools,
  }));
}

export async function replaceGrants(tx: Database, connection: ConnectionRow, grants: Grant[]) {
  const earlier = await tx.delete(connectionGrants).where(eq(connectionGrants.connectionId, connection.id)).returning();
  const projectIds = [...(await projectIdsOf(tx, connection.ownerId)), ...earlier.map(({ projectId }) => projectId)];
  for (const { email, projectId, tools } of grants) {
    requireTools(connection, tools ?? []);
    if (projectId && !projectIds.includes(projectId)) {
      throw new AppError("not_found", "There is no such project, or you are not a member of it.");
    }
    const [userId] = email ? await userIdsOf(tx, [email]) : [];
    await tx.insert(connectionGrants).values({ connectionId: connection.id, userId, projectId, tools });
  }
}
