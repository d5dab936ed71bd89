import { isToolUIPart } from "ai";
import { z } from "zod";
import { describeActions } from "@/lib/actions/present-action";
import type { MessageParts } from "@/lib/contract/conversation";
import type { Reply } from "../reply";

const actionOutput = z.object({ action: z.object({ id: z.uuid() }) });

const actionIdOf = (part: MessageParts[number]) =>
  isToolUIPart(part) ? actionOutput.safeParse(part.output).data?.action.id : undefined;

/** A stored call says how its action stood when it began. The model is told how it stands now. */
export async function withActionOutcomes<Row extends { parts: MessageParts }>(reply: Reply, rows: Row[]) {
  const ids = rows.flatMap(({ parts }) => parts.flatMap((part) => actionIdOf(part) ?? []));
  const described = await describeActions(reply.services, reply.principal, {
    ids,
    conversationId: reply.conversation.id,
  });
  const current = new Map(described.map((action) => [action.id, action]));
  const updated = (part: MessageParts[number]) => {
    const action = current.get(actionIdOf(part) ?? "");
    return action ? ({ ...part, output: { action } } as MessageParts[number]) : part;
  };
  return rows.map((row) => ({ ...row, parts: row.parts.map(updated) }));
}
