import { and, asc, eq, gte, inArray, isNotNull, isNull, or, sql } from "drizzle-orm";
import type { Database } from "@/db/database";
import { catalogEntries } from "@/db/schema/artifacts";
import { conversations, type MessageRow, messages } from "@/db/schema/conversations";
import { requireConversation, requireOwnMessages } from "@/lib/access/conversation-access";
import type { Principal } from "@/lib/auth/principal";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { finishAbandonedReplies } from "./finish-reply";
import { inThread, markFirstMessage } from "./message-rows";
import type { Reply } from "./reply";

type Node = Pick<MessageRow, "id" | "parentId" | "position" | "replacedAt">;

/** Takes the messages from this position on out of the thread. They stay as a branch, and their files in the catalog. */
export async function replaceFrom(
  tx: Database,
  { services, conversation }: Pick<Reply, "services" | "conversation">,
  position: number,
) {
  const leaving = and(inThread(conversation.id), gte(messages.position, position));
  const pointsThere = inArray(catalogEntries.messageId, tx.select({ id: messages.id }).from(messages).where(leaving));
  await tx
    .update(catalogEntries)
    .set({ messageId: null })
    .where(and(eq(catalogEntries.conversationId, conversation.id), pointsThere));
  await tx.update(messages).set({ replacedAt: services.now() }).where(leaving);
}

/** For each of these messages of the thread that has other branches beside it: the ids of all, oldest first. */
export async function findBranchIds(db: Database, conversationId: string, rows: Node[]) {
  const parentIds = rows.flatMap(({ parentId }) => parentId ?? []);
  const isBeside = or(inArray(messages.parentId, parentIds), isNull(messages.parentId));
  const others = await db
    .select({ id: messages.id, parentId: messages.parentId, position: messages.position })
    .from(messages)
    .where(and(eq(messages.conversationId, conversationId), isNotNull(messages.replacedAt), isBeside));
  const byParent = Map.groupBy(others, ({ parentId }) => parentId);
  return new Map(
    rows.flatMap((row) => {
      const all = [row, ...(byParent.get(row.parentId) ?? [])].sort((a, b) => a.position - b.position);
      return all.length > 1 ? [[row.id, all.map(({ id }) => id)] as const] : [];
    }),
  );
}

const lastShownAt = ({ replacedAt }: Node) => replacedAt?.getTime() ?? Number.MAX_SAFE_INTEGER;

/** The thread through `target`. Where it forks further on, it goes the way that was shown last. */
function threadThrough<Row extends Node>(all: Row[], target: Row) {
  const byId = new Map(all.map((row) => [row.id, row]));
  const children = Map.groupBy(all, ({ parentId }) => parentId);
  const nextAfter = ({ id }: Row) =>
    children.get(id)?.toSorted((a, b) => lastShownAt(b) - lastShownAt(a) || b.position - a.position)[0];
  const thread: Row[] = [];
  for (let row: Row | undefined = target; row; row = byId.get(row.parentId ?? "")) thread.push(row);
  thread.reverse();
  for (let row = nextAfter(target); row; row = nextAfter(row)) thread.push(row);
  return thread;
}

/** Makes the branch that holds this message the thread, for everyone who reads the conversation and for the model. */
export async function switchBranch(
  services: Services,
  principal: Principal,
  conversationId: string,
  messageId: string,
) {
  const conversation = await requireConversation(services.db, principal, conversationId, "write");
  await finishAbandonedReplies(services, conversationId);
  await services.db.transaction(async (tx) => {
    await tx.update(conversations).set({ updatedAt: services.now() }).where(eq(conversations.id, conversationId));
    const { id, parentId, position, replacedAt, status, artifactIds } = messages;
    const all = await tx
      .select({ id, parentId, position, replacedAt, status, artifactIds })
      .from(messages)
      .where(eq(messages.conversationId, conversationId))
      .orderBy(asc(position));
    const target = all.find((row) => row.id === messageId);
    if (!target) throw new AppError("not_found", "There is no such message in this conversation.");
    if (!target.replacedAt) return;
    if (all.some((row) => row.status === "streaming"))
      throw new AppError("conflict", "A reply is still being written in this conversation. Wait for it, or stop it.");

    const thread = new Set(threadThrough(all, target));
    const firstLeaving = all.find((row) => !row.replacedAt && !thread.has(row));
    if (firstLeaving) {
      await requireOwnMessages(tx, principal, conversation, firstLeaving.position);
      await replaceFrom(tx, { services, conversation }, firstLeaving.position);
    }
    const ids = [...thread].map((row) => row.id).join();
    await tx
      .update(messages)
      .set({ replacedAt: null })
      .where(and(isNotNull(replacedAt), sql`${id} = any(string_to_array(${ids}, ',')::uuid[])`));
    for (const row of thread) if (row.replacedAt) await markFirstMessage(tx, { ...row, conversationId });
  });
}
