import { and, eq, inArray } from "drizzle-orm";
import { type MessageRow, messages } from "@/db/schema/conversations";
import { users } from "@/db/schema/users";
import { findVisibleArtifacts } from "@/lib/artifacts/access";
import { presentArtifacts } from "@/lib/artifacts/links/links";
import type { Principal } from "@/lib/auth/principal";
import type { Message } from "@/lib/contract/conversation";
import { type PageQuery, pageBy } from "@/lib/platform/cursor";
import type { Services } from "@/lib/platform/services";
import { fileIdsOf, presentOutput, type StoredOutput } from "@/lib/tools/tool-output";
import { findBranchIds } from "./branches";
import { finishAbandonedReplies } from "./finish-reply";
import { chunksFor, messagesFor, outputOf } from "./hide-private-work";
import { inThread } from "./message-rows";
import type { ReplyChunk } from "./reply";

async function signedFor(services: Services, reader: Principal, ids: string[]) {
  const presented = await presentArtifacts(services, reader, await findVisibleArtifacts(services, reader, ids));
  return new Map(presented.map((artifact) => [artifact.id, artifact]));
}

/** What to call the other members who wrote these messages, by their ids. */
async function findOtherAuthors({ db }: Services, reader: Principal, rows: MessageRow[]) {
  const ids = rows.flatMap(({ role, authorId }) => (role === "user" && authorId !== reader.userId && authorId) || []);
  const { id, name, email } = users;
  const found = ids.length > 0 ? await db.select({ id, name, email }).from(users).where(inArray(id, ids)) : [];
  // Anyone can choose any name, so it does not stand alone.
  return new Map(found.map(({ id, name, email }) => [id, name ? `${name} (${email})` : email]));
}

/** Messages hold ids. Their links are signed here, for this reader, each time that they are read. */
async function presentMessages(services: Services, reader: Principal, stored: MessageRow[]): Promise<Message[]> {
  const rows = await messagesFor(services, reader, stored);
  const ids = rows.flatMap((row) => [...row.artifactIds, ...row.parts.map(outputOf).flatMap(fileIdsOf)]);
  const signed = await signedFor(services, reader, ids);
  const authors = await findOtherAuthors(services, reader, rows);
  return rows.map(({ id, role, authorId, parts, artifactIds, status, error, usage, createdAt }) => ({
    id,
    role,
    author: role === "user" && authorId ? authors.get(authorId) : undefined,
    parts: parts.map((part) => {
      const output = outputOf(part);
      return output ? ({ ...part, output: presentOutput(output, signed) } as typeof part) : part;
    }),
    artifacts: artifactIds.flatMap((artifactId) => signed.get(artifactId) ?? []),
    status,
    error,
    usage,
    createdAt: createdAt.toISOString(),
  }));
}

/** The latest page, oldest first. `nextCursor` leads to older ones. The caller has checked access. */
export async function listMessages(services: Services, reader: Principal, conversationId: string, query: PageQuery) {
  await finishAbandonedReplies(services, conversationId);
  const page = pageBy({ position: messages.position }, "desc", query);
  const found = await services.db
    .select()
    .from(messages)
    .where(and(inThread(conversationId), page.where))
    .orderBy(...page.order)
    .limit(page.limit);
  const { rows, nextCursor } = page.cut(found);
  const [presented, branchIds] = await Promise.all([
    presentMessages(services, reader, rows.toReversed()),
    findBranchIds(services.db, conversationId, rows),
  ]);
  return { messages: presented.map((message) => ({ ...message, branchIds: branchIds.get(message.id) })), nextCursor };
}

export async function findMessage(services: Services, reader: Principal, id: string): Promise<Message | undefined> {
  return (
    await presentMessages(services, reader, await services.db.select().from(messages).where(eq(messages.id, id)))
  )[0];
}

/** The same signing, for a reply as it streams. */
export async function* presentChunks(services: Services, reader: Principal, chunks: AsyncIterable<ReplyChunk>) {
  for await (const chunk of chunksFor(services, reader, chunks)) {
    if (chunk.type !== "tool-output-available") yield chunk;
    else {
      const output = chunk.output as StoredOutput;
      const signed = await signedFor(services, reader, fileIdsOf(output));
      yield { ...chunk, output: presentOutput(output, signed) };
    }
  }
}
