import { randomUUID } from "node:crypto";
import { eq } from "drizzle-orm";
import { type ConversationRow, conversations, messages } from "@/db/schema/conversations";
import { linkToCatalog } from "@/lib/artifacts/catalog/catalog";
import { replaceLinksWithIds } from "@/lib/artifacts/links/link-text";
import type { MessageParts } from "@/lib/contract/conversation";
import { describeError } from "@/lib/errors";
import type { Tool, ToolCall, ToolResult } from "@/lib/tools/define-tool";
import { runTool } from "@/lib/tools/run-tool";
import { toStoredOutput } from "@/lib/tools/tool-output";
import { endOfThread, searchTextOf } from "./message-rows";
import type { Reply } from "./reply";

const MAX_STRING_CHARACTERS = 2000;

/** The thread shows what an agent did. Whole files are in its artifacts. */
const abridged = (value: unknown) =>
  JSON.parse(JSON.stringify(value), (_key, item) => {
    if (typeof item !== "string") return item;
    const text = replaceLinksWithIds(item.slice(0, 2 * MAX_STRING_CHARACTERS));
    const isWhole = item.length <= MAX_STRING_CHARACTERS;
    return isWhole ? text : `${text.slice(0, MAX_STRING_CHARACTERS)}… (${item.length} characters)`;
  });

/** Adds work that was done outside any reply to the thread. */
export async function addFinishedReply(
  { services, principal, conversation }: Pick<Reply, "services" | "principal" | "conversation">,
  parts: MessageParts,
  artifactIds: string[],
) {
  const [id, createdAt] = [randomUUID(), services.now()];
  const message = { id, conversationId: conversation.id, authorId: principal.userId, parts, artifactIds, createdAt };
  await services.db.transaction(async (tx) => {
    await tx.update(conversations).set({ updatedAt: createdAt }).where(eq(conversations.id, conversation.id));
    const parentId = endOfThread(conversation.id);
    await tx
      .insert(messages)
      .values({ ...message, parentId, role: "assistant", status: "complete", searchText: searchTextOf(parts) });
    await linkToCatalog(tx, conversation, { artifactIds, messageId: id });
  });
}

/** Runs a tool for an outside agent, and adds the call, its outcome and the files that it made to the thread. */
export async function runRecordedTool(
  tool: Tool,
  input: unknown,
  call: ToolCall & { conversation: ConversationRow },
): Promise<ToolResult> {
  const [readIds, madeIds] = [new Set<string>(), new Set<string>()];

  async function record(outcome: { state: string; output?: unknown; errorText?: string }) {
    const part = { type: `tool-${tool.name}`, toolCallId: randomUUID(), ...abridged({ input, ...outcome }) };
    const sources = { type: "data-sources", data: { toolCallId: part.toolCallId, artifactIds: [...readIds] } };
    await addFinishedReply(call, [part, sources] as MessageParts, [...madeIds]);
  }

  const heard: ToolCall = { ...call, onRead: ({ id }) => readIds.add(id), onSaved: ({ id }) => madeIds.add(id) };
  const result = await runTool(tool, input, heard).catch(async (error) => {
    await record({ state: "output-error", errorText: describeError(error).message });
    throw error;
  });
  await record({ state: "output-available", output: toStoredOutput(result) });
  return result;
}
