import { getToolName, isToolUIPart } from "ai";
import { and, desc, eq, lt, sql } from "drizzle-orm";
import type { z } from "zod";
import { type MessageRow, messages } from "@/db/schema/conversations";
import { findAgentByName } from "@/lib/agents/manage-agents";
import { agentNameOf, agentToolName } from "@/lib/contract/agent-tool-name";
import type { sendMessageSchema } from "@/lib/contract/conversation";
import { AppError } from "@/lib/errors";
import type { Services } from "@/lib/platform/services";
import { inThread } from "./message-rows";

const MENTION = /^\s*@([\w-]{1,40})(?:[,:]\s*|\s+|$)/;

/** The agent that a person called themselves, if the reply before this message is its question. */
async function findAskingAgent(services: Services, conversationId: string, editedId: string | undefined) {
  const { db } = services;
  const edited = editedId && db.select({ position: messages.position }).from(messages).where(eq(messages.id, editedId));
  const [reply, question] = await db
    .select({ parts: messages.parts, command: messages.command })
    .from(messages)
    .where(and(inThread(conversationId), edited ? lt(messages.position, sql`(${edited})`) : undefined))
    .orderBy(desc(messages.position))
    .limit(2);
  const call = question?.command && reply?.parts.find(isToolUIPart);
  const name = call && Object(call.output).state === "input-required" && agentNameOf(getToolName(call));
  return name ? findAgentByName(services, name) : undefined;
}

/**
 * The call to make in place of asking a model, for a message that begins with `@name` or answers an agent's question.
 * A name that is no agent's is ordinary text.
 */
export async function findAgentCommand(
  services: Services,
  conversationId: string,
  { text, artifactIds, replaces }: z.output<typeof sendMessageSchema>,
): Promise<MessageRow["command"]> {
  const [mention = "", name] = MENTION.exec(text) ?? [];
  const addressed = name && (await findAgentByName(services, name));
  if (addressed && !addressed.enabled) {
    throw new AppError("not_found", `@${addressed.name} is switched off. An admin can switch it on under Agents.`);
  }
  const agent = addressed || (await findAskingAgent(services, conversationId, replaces));
  if (!agent?.enabled) return null;
  const message = text.slice(addressed ? mention.length : 0).toWellFormed();
  return { name: agentToolName(agent.name), input: { message, ...(artifactIds.length > 0 && { artifactIds }) } };
}
