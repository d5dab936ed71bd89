import { and, type Column, eq, inArray, isNull, or, sql } from "drizzle-orm";
import { unionAll } from "drizzle-orm/pg-core";
import type { Database } from "@/db/database";
import { artifacts } from "@/db/schema/artifacts";
import { conversations } from "@/db/schema/conversations";
import { projectMembers } from "@/db/schema/projects";
import type { Artifact } from "../artifact";

/** Those of these ids, of projects, conversations and files, that this user may see. */
export async function findVisibleIds(db: Database, userId: string, ids: (string | null)[]) {
  const named = [...new Set(ids)].filter(Boolean).join();
  if (!named) return new Set<string>();
  const isNamed = (id: Column) => sql`${id} = any(string_to_array(${named}, ',')::uuid[])`;
  const projects = () =>
    db.select({ id: projectMembers.projectId }).from(projectMembers).where(eq(projectMembers.userId, userId));
  const isOwnChat = and(eq(conversations.ownerId, userId), isNull(conversations.projectId));
  const rows = await unionAll(
    projects(),
    db
      .select({ id: conversations.id })
      .from(conversations)
      .where(and(isNamed(conversations.id), or(isOwnChat, inArray(conversations.projectId, projects())))),
    db
      .select({ id: artifacts.id })
      .from(artifacts)
      .where(and(isNamed(artifacts.id), or(eq(artifacts.ownerId, userId), inArray(artifacts.projectId, projects())))),
  );
  return new Set(rows.map(({ id }) => id));
}

/** The artifacts without the ids of any project, conversation or source that this reader may not see. */
export async function asSeenBy(db: Database, { userId }: { userId: string }, list: Artifact[]): Promise<Artifact[]> {
  const named = list.flatMap(({ projectId, conversationId, derivedFrom }) => [
    projectId,
    conversationId,
    ...derivedFrom,
  ]);
  const visible = await findVisibleIds(db, userId, named);
  const ifVisible = (id: string | null) => (id && visible.has(id) ? id : null);
  return list.map((artifact) => ({
    ...artifact,
    projectId: ifVisible(artifact.projectId),
    conversationId: ifVisible(artifact.conversationId),
    derivedFrom: artifact.derivedFrom.filter(ifVisible),
  }));
}
