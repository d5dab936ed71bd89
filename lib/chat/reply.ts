import type { UIMessageChunk } from "ai";
import { type ConversationRow, messages } from "@/db/schema/conversations";
import type { Principal } from "@/lib/auth/principal";
import type { ChatData, ReplyChoices, ReplyMetadata } from "@/lib/contract/conversation";
import { defineLease } from "@/lib/platform/lease";
import type { Services } from "@/lib/platform/services";

/** A piece of the AI SDK's UI message stream. `data-artifact` says that a file belongs to the reply. */
export type ReplyChunk = UIMessageChunk<ReplyMetadata, ChatData>;

/** A reply that this process is writing. */
export type Reply = {
  services: Services;
  principal: Principal;
  conversation: ConversationRow;
  messageId: string;
  /** What the request chose. A reply that another process has taken over has none. */
  choices?: ReplyChoices;
  /** Aborted when an agent's task, and this reply with it, is left to another process. */
  handOver: AbortController;
  /** Aborted by Stop, and when the process ends. */
  signal: AbortSignal;
  /** Chunks hold ids, never links. */
  write(chunk: ReplyChunk): void;
};

export const replyTopic = (messageId: string) => `reply:${messageId}`;
export const stopTopic = (messageId: string) => `stop:${messageId}`;

/** A reply whose lease has lapsed counts as interrupted, unless it waits for an agent's task. */
export const replyLease = defineLease(messages, "leaseExpiresAt", { seconds: 12, renewEverySeconds: 2 });
