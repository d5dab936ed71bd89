import { and, asc, eq, inArray, isNotNull, isNull, ne, or } from "drizzle-orm";
import type { Database } from "@/db/database";
import { type ConnectionRow, connectionGrants, connections } from "@/db/schema/delivery";
import { projectMembers } from "@/db/schema/projects";
import { users } from "@/db/schema/users";
import type { Principal } from "@/lib/auth/principal";
import { AppError } from "@/lib/errors";
import { channelOf } from "../channels/channels";

/** A connection, with the names of the tools that one user may use on it. */
export type GrantedConnection = ConnectionRow & { ownerEmail: string; tools: string[] };

/** Those that a user owns or was granted, in person or as an editor or owner of a project. */
export async function grantedConnections(db: Database, { userId }: Principal): Promise<GrantedConnection[]> {
  const projectIds = db
    .select({ id: projectMembers.projectId })
    .from(projectMembers)
    .where(and(eq(projectMembers.userId, userId), ne(projectMembers.role, "viewer")));
  const isTheirs = or(eq(connectionGrants.userId, userId), inArray(connectionGrants.projectId, projectIds));
  const rows = await db
    .select({ connection: connections, ownerEmail: users.email, tools: connectionGrants.tools })
    .from(connections)
    .innerJoin(users, and(eq(users.id, connections.ownerId), isNull(users.disabledAt)))
    .leftJoin(connectionGrants, and(eq(connectionGrants.connectionId, connections.id), isTheirs))
    .where(or(eq(connections.ownerId, userId), isNotNull(connectionGrants.id)))
    .orderBy(asc(connections.createdAt));

  const granted = new Map<string, GrantedConnection>();
  for (const { connection, ownerEmail, tools } of rows) {
    const earlier = granted.get(connection.id)?.tools ?? [];
    const allowed = channelOf(connection.service)
      .tools.map(({ name }) => name)
      .filter((name) => connection.ownerId === userId || !tools || tools.includes(name) || earlier.includes(name));
    if (allowed.length > 0) granted.set(connection.id, { ...connection, ownerEmail, tools: allowed });
  }
  return [...granted.values()];
}

export async function requireConnection(db: Database, principal: Principal, id: string, action: "use" | "manage") {
  const connection = (await grantedConnections(db, principal)).find((candidate) => candidate.id === id);
  if (!connection) throw new AppError("not_found", "There is no such connection, or it was not granted to you.");
  if (action === "manage" && connection.ownerId !== principal.userId) {
    throw new AppError("forbidden", `Only its owner, ${connection.ownerEmail}, can change this connection.`);
  }
  return connection;
}
