import { randomUUID } from "node:crypto";
import { and, desc, eq, gte, inArray, sql } from "drizzle-orm";
import type { z } from "zod";
import { type Database, isUniqueViolation, only, secondsFromNow } from "@/db/database";
import { catalogEntries } from "@/db/schema/artifacts";
import { conversations, type MessageRow, messages } from "@/db/schema/conversations";
import { requireConversation, requireOwnMessages } from "@/lib/access/conversation-access";
import { linkToCatalog, requireLinkable } from "@/lib/artifacts/catalog/catalog";
import { replaceLinksWithIds, withoutLinks } from "@/lib/artifacts/links/link-text";
import { attachFiles } from "@/lib/artifacts/placement";
import { type Principal, requireScope } from "@/lib/auth/principal";
import type { MessageParts, sendMessageSchema } from "@/lib/contract/conversation";
import { AppError } from "@/lib/errors";
import { requireModel } from "@/lib/models/list-models";
import { consumeRateLimit } from "@/lib/platform/rate-limit";
import type { Services } from "@/lib/platform/services";
import { requireTool } from "@/lib/tools/list-tools";
import { parseToolInput } from "@/lib/tools/parse-tool-input";
import { findAgentCommand } from "./agent-command";
import { askModel } from "./ask-model";
import { runCommand } from "./call-tool";
import { finishAbandonedReplies } from "./finish-reply";
import { inThread, searchTextOf, textOf } from "./message-rows";
import { LEASE_SECONDS, type Reply } from "./reply";
import { runReply } from "./run-reply";
import { improveTitle, titleFrom } from "./title";

const messageLimit = { limit: 600, windowSeconds: 60, what: "messages" };

type Setting = Pick<Reply, "services" | "principal" | "conversation">;
type Question = Pick<MessageRow, "id" | "parts" | "command">;

async function openForWriting(services: Services, principal: Principal, id: string): Promise<Setting> {
  requireScope(principal, "read");
  const [conversation] = await Promise.all([
    requireConversation(services.db, principal, id, "write"),
    consumeRateLimit(services, { ...messageLimit, key: `messages:${principal.userId}` }),
    finishAbandonedReplies(services, id),
  ]);
  return { services, principal, conversation };
}

/** Takes the messages from this position on out of the thread. Their files stay in the catalog. */
async function replaceFrom(tx: Database, { services, conversation }: Setting, position: number) {
  const replaced = await tx
    .update(messages)
    .set({ replacedAt: services.now() })
    .where(and(inThread(conversation.id), gte(messages.position, position)))
    .returning({ id: messages.id });
  const pointsThere = inArray(
    catalogEntries.messageId,
    replaced.map(({ id }) => id),
  );
  await tx
    .update(catalogEntries)
    .set({ messageId: null })
    .where(and(eq(catalogEntries.conversationId, conversation.id), pointsThere));
}

/** Stores what `prepare` writes together with an empty reply, then begins to write that. */
async function beginReply(
  setting: Setting,
  { modelId, title }: { modelId?: string; title?: string },
  prepare: (tx: Database) => Promise<Question>,
) {
  const { services, principal } = setting;
  const { id: conversationId, title: givenTitle } = setting.conversation;
  const id = randomUUID();
  const { conversation, question } = await services.db
    .transaction(async (tx) => {
      const touched = await tx
        .update(conversations)
        .set({ updatedAt: services.now(), title: sql`coalesce(${conversations.title}, ${title || null})` })
        .where(eq(conversations.id, conversationId))
        .returning();
      const question = await prepare(tx);
      const lease = { status: "streaming", leaseExpiresAt: secondsFromNow(LEASE_SECONDS) } as const;
      await tx
        .insert(messages)
        .values({ id, conversationId, role: "assistant", parts: [], createdAt: services.now(), ...lease });
      return { conversation: only(touched), question };
    })
    .catch((error) => {
      if (!isUniqueViolation(error)) throw error;
      throw new AppError("conflict", "A reply is still being written in this conversation. Wait for it, or stop it.");
    });

  const log = runReply({ ...setting, conversation }, id, async (reply) => {
    const { command, parts } = question;
    reply.write({ type: "start", messageId: id, messageMetadata: { userMessageId: question.id } });
    if (command) return runCommand(reply, await requireTool(services, principal, command.name), command.input);
    const titleModel = !givenTitle && textOf(parts) && services.config.Models__Title;
    if (titleModel) services.background.run("Titling", () => improveTitle(reply, titleModel, textOf(parts)));
    return askModel(reply, await requireModel(services, "chat", modelId));
  });
  return { id, log };
}

/** A command that cannot run is refused before anything is stored. */
async function checkCommand({ services, principal }: Setting, { name, input }: NonNullable<Question["command"]>) {
  requireScope(principal, "tools");
  const tool = await requireTool(services, principal, name);
  parseToolInput(tool, input);
  return tool;
}

/** Stores a person's message and begins the reply. Whatever becomes of the reply, the message stays. */
export async function sendMessage(
  services: Services,
  principal: Principal,
  conversationId: string,
  message: z.output<typeof sendMessageSchema>,
) {
  const setting = await openForWriting(services, principal, conversationId);
  const attached = await requireLinkable(services, principal, conversationId, message.artifactIds);
  const command = withoutLinks(message.tool ?? (await findAgentCommand(services, conversationId, message)));
  const tool = command && (await checkCommand(setting, command));
  const text = replaceLinksWithIds(message.text.toWellFormed()) || (message.tool ? `/${message.tool.name}` : "");
  if (!text.trim() && attached.length === 0)
    throw new AppError("invalid_request", "A message needs `text` or `artifactIds`.");

  const title = (text.startsWith("/") && tool?.title) || titleFrom(text) || titleFrom(attached[0]?.fileName ?? "");
  return beginReply(setting, { modelId: message.modelId, title }, async (tx) => {
    if (message.replaces) {
      const edited = and(inThread(conversationId), eq(messages.id, message.replaces), eq(messages.role, "user"));
      const [found] = await tx.select({ position: messages.position }).from(messages).where(edited);
      if (!found) throw new AppError("not_found", "That message is no longer in this conversation. Reload it.");
      await requireOwnMessages(tx, principal, setting.conversation, found.position);
      await replaceFrom(tx, setting, found.position);
    }
    const parts: MessageParts = text ? [{ type: "text", text }] : [];
    const question = { id: randomUUID(), parts, command };
    const artifactIds = attached.map(({ id }) => id);
    const fields = { conversationId, artifactIds, searchText: searchTextOf(parts), createdAt: services.now() };
    await tx
      .insert(messages)
      .values({ ...question, ...fields, role: "user", authorId: principal.userId, status: "complete" });
    await attachFiles(tx, principal, setting.conversation, { files: attached, uploadedIds: message.uploadedIds });
    await linkToCatalog(tx, setting.conversation, { artifactIds, messageId: question.id });
    return question;
  });
}

/** Writes the reply to the last message again, in place of the one that it has. */
export async function retryReply(services: Services, principal: Principal, conversationId: string, modelId?: string) {
  const setting = await openForWriting(services, principal, conversationId);
  return beginReply(setting, { modelId }, async (tx) => {
    const [question] = await tx
      .select()
      .from(messages)
      .where(and(inThread(conversationId), eq(messages.role, "user")))
      .orderBy(desc(messages.position))
      .limit(1);
    if (!question) throw new AppError("conflict", "There is no message to answer yet. Send one first.");
    await replaceFrom(tx, setting, question.position + 1);
    return question;
  });
}
