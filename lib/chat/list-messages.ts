import { isToolUIPart } from "ai";
import { and, eq } from "drizzle-orm";
import { type MessageRow, messages } from "@/db/schema/conversations";
import { findVisibleArtifacts } from "@/lib/artifacts/access";
import { findVisibleIds } from "@/lib/artifacts/links/as-seen-by";
import { presentArtifacts } from "@/lib/artifacts/links/links";
import type { Principal } from "@/lib/auth/principal";
import type { Message, MessageParts } from "@/lib/contract/conversation";
import { type PageQuery, pageBy } from "@/lib/platform/cursor";
import type { Services } from "@/lib/platform/services";
import { fileIdsOf, presentOutput, type StoredOutput, withOnlyFiles } from "@/lib/tools/tool-output";
import { findBranchIds } from "./branches";
import { finishAbandonedReplies } from "./finish-reply";
import { inThread } from "./message-rows";
import type { ReplyChunk } from "./reply";

const outputOf = (part: MessageParts[number]) =>
  isToolUIPart(part) ? (part.output as StoredOutput | undefined) : undefined;

async function signedFor(services: Services, reader: Principal, ids: string[]) {
  const presented = await presentArtifacts(services, reader, await findVisibleArtifacts(services, reader, ids));
  return new Map(presented.map((artifact) => [artifact.id, artifact]));
}

const fileIdsIn = (rows: MessageRow[]) =>
  rows.flatMap((row) => [...row.artifactIds, ...row.parts.map(outputOf).flatMap(fileIdsOf)]);

/** Stored messages without the attachments and the tools' files that this reader may not see. */
export async function withoutHiddenFiles({ db }: Services, reader: Principal, rows: MessageRow[]) {
  const visible = await findVisibleIds(db, reader.userId, fileIdsIn(rows));
  return rows.map((row) => ({
    ...row,
    artifactIds: row.artifactIds.filter((id) => visible.has(id)),
    parts: row.parts.map((part) => {
      const output = outputOf(part);
      return output ? ({ ...part, output: withOnlyFiles(output, visible) } as typeof part) : part;
    }),
  }));
}

/** Messages hold ids. Their links are signed here, for this reader, each time that they are read. */
async function presentMessages(services: Services, reader: Principal, rows: MessageRow[]): Promise<Message[]> {
  const signed = await signedFor(services, reader, fileIdsIn(rows));
  return rows.map(({ id, role, parts, artifactIds, status, error, usage, createdAt }) => ({
    id,
    role,
    parts: parts.map((part) => {
      const output = outputOf(part);
      return output ? ({ ...part, output: presentOutput(withOnlyFiles(output, signed), signed) } as typeof part) : part;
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
  for await (const chunk of chunks) {
    if (chunk.type !== "tool-output-available") yield chunk;
    else {
      const output = chunk.output as StoredOutput;
      const signed = await signedFor(services, reader, fileIdsOf(output));
      yield { ...chunk, output: presentOutput(withOnlyFiles(output, signed), signed) };
    }
  }
}
