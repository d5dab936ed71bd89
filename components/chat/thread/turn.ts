import type { ArtifactMetadata } from "@/lib/contract/artifact";
import type { Message } from "@/lib/contract/conversation";
import { applyChunk, type ReplyChunk } from "./reply-chunks";

/** The end of the thread as this tab knows it, ahead of the stored messages. */
export type Turn = {
  /** The last stored message that stays; those after it are hidden. */
  afterId?: string;
  /** They end with the question, unless that is stored. */
  leading: Message[];
  reply: Message;
};

let localCount = 0;

/** A message that the server has not named yet. */
export function localMessage(role: Message["role"], text = "", artifacts: ArtifactMetadata[] = []): Message {
  return {
    id: `local-${++localCount}`,
    role,
    parts: text ? [{ type: "text", text }] : [],
    artifacts,
    status: role === "user" ? "complete" : "streaming",
    error: null,
    createdAt: new Date().toISOString(),
  };
}

export function withTurn(stored: Message[], turn: Turn | undefined): Message[] {
  if (!turn) return stored;
  return [...stored.slice(0, stored.findIndex(({ id }) => id === turn.afterId) + 1), ...turn.leading, turn.reply];
}

/** A turn whose reply follows `before`, of which only some may be stored yet. */
export function beginTurn(stored: Message[], before: Message[], reply = localMessage("assistant")): Turn {
  const storedCount = before.findLastIndex((message) => stored.includes(message)) + 1;
  return { afterId: before[storedCount - 1]?.id, leading: before.slice(storedCount), reply };
}

export function advanceTurn(turn: Turn, chunk: ReplyChunk): Turn {
  const id = chunk.type === "start" && chunk.messageMetadata?.userMessageId;
  const question = turn.leading.at(-1);
  const leading = id && question?.role === "user" ? turn.leading.with(-1, { ...question, id }) : turn.leading;
  return { ...turn, leading, reply: applyChunk(turn.reply, chunk) };
}
