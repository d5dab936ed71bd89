import { randomUUID } from "node:crypto";
import { eq, sql } from "drizzle-orm";
import { type Database, isUniqueViolation, only } from "@/db/database";
import { conversations, type MessageRow, messages, replyEvents } from "@/db/schema/conversations";
import { requireConversation } from "@/lib/access/conversation-access";
import { type Principal, requireScope } from "@/lib/auth/principal";
import type { ReplyChoices } from "@/lib/contract/conversation";
import { AppError } from "@/lib/errors";
import { requireModel } from "@/lib/models/list-models";
import { requireDiskRoom } from "@/lib/platform/disk-space";
import { hashInput, onceForKey, settleKey } from "@/lib/platform/keyed-calls";
import { consumeRateLimit } from "@/lib/platform/rate-limit";
import type { Services } from "@/lib/platform/services";
import { requireTool } from "@/lib/tools/list-tools";
import { askModel } from "./ask-model";
import { runCommand } from "./call-tool";
import { setMark } from "./conversation-marks";
import { finishAbandonedReplies } from "./finish-reply";
import { followReply } from "./follow-reply";
import { chunksOfKeptWork, type KeptWork, nothingKept } from "./kept-work";
import { endOfThread, textOfParts } from "./message-rows";
import { type Reply, type ReplyChunk, replyLease } from "./reply";
import { runReply } from "./run-reply";
import { improveTitle } from "./title";

const messageLimit = { limit: 600, windowSeconds: 60, what: "messages" };

/** A request for a reply. With a key, a repeat gets the reply that the first one began. */
export type ReplyRequest = {
  services: Services;
  principal: Principal;
  conversationId: string;
  idempotencyKey?: string;
  signal: AbortSignal;
};
export type Setting = Pick<Reply, "services" | "principal" | "conversation"> & Pick<ReplyRequest, "idempotencyKey">;
export type Question = Pick<MessageRow, "id" | "parts" | "command">;
export type BegunReply = { id: string; follow(): AsyncIterable<ReplyChunk> };

/** Checks that the caller may write here, and calls `begin` unless a request with this key and `content` already has. */
export async function beginOnce(
  request: ReplyRequest,
  content: unknown,
  begin: (setting: Setting) => Promise<BegunReply>,
) {
  const { services, principal, conversationId, idempotencyKey: key, signal } = request;
  requireScope(principal, "read");
  const [conversation] = await Promise.all([
    requireConversation(services.db, principal, conversationId, "write"),
    consumeRateLimit(services, { ...messageLimit, key: `messages:${principal.userId}` }),
    finishAbandonedReplies(services, conversationId),
    requireDiskRoom(services.config, 0, { shareOfReserve: 0.25 }),
  ]);
  const setting = { services, principal, conversation, idempotencyKey: key };
  if (!key) return begin(setting);
  let begun: BegunReply | undefined;
  const call = { userId: principal.userId, key, inputHash: hashInput([conversationId, content]), signal };
  const { replyId } = await onceForKey(services, call, async () => {
    begun = await begin(setting);
    return { replyId: begun.id };
  });
  return begun ?? { id: replyId, follow: () => followReply(services, replyId, signal) };
}

/** Stores what `prepare` writes together with an empty reply, then begins to write that. */
export async function beginReply(
  { idempotencyKey: key, ...setting }: Setting,
  { title, ...choices }: ReplyChoices & { title?: string },
  prepare: (tx: Database) => Promise<Question & { kept?: KeptWork }>,
): Promise<BegunReply> {
  const { services, principal } = setting;
  const { id: conversationId, title: givenTitle } = setting.conversation;
  const { modelId } = choices;
  const id = randomUUID();
  const { conversation, question, opening } = await services.db
    .transaction(async (tx) => {
      const touched = await tx
        .update(conversations)
        .set({ updatedAt: services.now(), title: sql`coalesce(${conversations.title}, ${title || null})` })
        .where(eq(conversations.id, conversationId))
        .returning();
      const question = await prepare(tx);
      const reply = { id, conversationId, parts: [], createdAt: services.now(), ...replyLease.taken };
      await tx
        .insert(messages)
        .values({ ...reply, parentId: endOfThread(conversationId), role: "assistant", status: "streaming" });
      await setMark(tx, { userId: principal.userId, conversationId }, "archived", false);
      const messageMetadata = { userMessageId: question.id, ...(!question.command && { model: { id: modelId } }) };
      const start: ReplyChunk = { type: "start", messageId: id, messageMetadata };
      const opening = [start, ...chunksOfKeptWork(question.kept ?? nothingKept)];
      // Kept work has just left the thread, so it is saved at once. The log's first batch replaces this one.
      if (opening.length > 1) await tx.insert(replyEvents).values({ messageId: id, sequence: 0, chunks: opening });
      if (key) await settleKey(tx, { userId: principal.userId, key }, { output: { replyId: id } });
      return { conversation: only(touched), question, opening };
    })
    .catch((error) => {
      if (!isUniqueViolation(error)) throw error;
      throw new AppError("conflict", "A reply is still being written in this conversation. Wait for it, or stop it.");
    });

  const log = runReply({ ...setting, conversation, choices }, id, async (reply) => {
    const { command, parts, kept = nothingKept } = question;
    opening.forEach(reply.write);
    if (command && kept.parts.length > 0) return;
    if (command) return runCommand(reply, await requireTool(services, principal, command.name), command.input);
    const titleModel = !givenTitle && textOfParts(parts) && services.config.Models__Title;
    if (titleModel) services.background.run("Titling", () => improveTitle(reply, titleModel, textOfParts(parts)));
    return askModel(reply, await requireModel(services, "chat", modelId), kept.parts);
  });
  return { id, follow: log.follow };
}
