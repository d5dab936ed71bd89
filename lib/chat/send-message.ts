import { randomUUID } from "node:crypto";
import { and, eq } from "drizzle-orm";
import type { z } from "zod";
import { messages } from "@/db/schema/conversations";
import { requireOwnMessages } from "@/lib/access/conversation-access";
import { linkToCatalog, requireLinkable } from "@/lib/artifacts/catalog/catalog";
import { replaceLinksWithIds, withoutLinks } from "@/lib/artifacts/links/link-text";
import { attachFiles } from "@/lib/artifacts/placement";
import { requireScope } from "@/lib/auth/principal";
import type { MessageParts, sendMessageSchema } from "@/lib/contract/conversation";
import { AppError } from "@/lib/errors";
import { requireTool } from "@/lib/tools/list-tools";
import { parseToolInput } from "@/lib/tools/parse-tool-input";
import { findAgentCommand } from "./agent-command";
import { beginOnce, beginReply, type Question, type ReplyRequest, type Setting } from "./begin-reply";
import { replaceFrom } from "./branches";
import { commandTitle } from "./command-title";
import { endOfThread, inThread, searchTextOf } from "./message-rows";
import { titleFrom } from "./title";

type NewMessage = z.output<typeof sendMessageSchema>;

/** A command that cannot run is refused before anything is stored. */
async function checkCommand({ services, principal }: Setting, { name, input }: NonNullable<Question["command"]>) {
  requireScope(principal, "tools");
  const tool = await requireTool(services, principal, name);
  parseToolInput(tool, input);
  return tool;
}

async function storeAndAnswer(setting: Setting, message: NewMessage) {
  const { services, principal } = setting;
  const conversationId = setting.conversation.id;
  const attached = await requireLinkable(services, principal, conversationId, message.artifactIds);
  const command = withoutLinks(message.tool ?? (await findAgentCommand(services, conversationId, message)));
  const tool = command && (await checkCommand(setting, command));
  const text = replaceLinksWithIds(message.text.toWellFormed()) || (message.tool ? `/${message.tool.name}` : "");
  if (!text.trim() && attached.length === 0)
    throw new AppError("invalid_request", "A message needs `text` or `artifactIds`.");

  const title =
    tool && command && text.startsWith("/")
      ? await commandTitle(setting, tool, command.input, attached)
      : titleFrom(text) || titleFrom(attached[0]?.fileName ?? "");
  const { modelId, reasoningEffort, timeZone } = message;
  return beginReply(setting, { modelId, reasoningEffort, timeZone, title }, async (tx) => {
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
    const parentId = endOfThread(conversationId);
    const fields = {
      conversationId,
      parentId,
      artifactIds,
      searchText: searchTextOf(parts),
      createdAt: services.now(),
    };
    await tx
      .insert(messages)
      .values({ ...question, ...fields, role: "user", authorId: principal.userId, status: "complete" });
    await attachFiles(tx, principal, setting.conversation, { files: attached, uploadedIds: message.uploadedIds });
    await linkToCatalog(tx, setting.conversation, { artifactIds, messageId: question.id });
    return question;
  });
}

/** Stores a person's message and begins the reply. Whatever becomes of the reply, the message stays. */
export const sendMessage = (request: ReplyRequest, message: NewMessage) =>
  beginOnce(request, message, (setting) => storeAndAnswer(setting, message));
