import { createContext, useContext } from "react";
import type { Draft } from "./composer/draft";
import type { Outgoing } from "./thread/use-thread";

/** A slash command's form, and what it starts with. */
export type Command = { name: string; input?: Record<string, unknown> };

/** What the messages, the composer and the catalog of one conversation can do. */
export type ChatActions = {
  /** Absent until a new chat's first message is sent. */
  conversationId?: string;
  canWrite: boolean;
  /** While it is true, nothing can be sent. */
  replying: boolean;
  draft: Draft;
  /** Resolves once the server has taken the message; the reply then streams into the thread. */
  send(message: Outgoing): Promise<void>;
  retry(): Promise<void>;
  stop(): Promise<void>;
  /** Resolves once the thread shows the branch that begins with this message. */
  switchBranch(messageId: string): Promise<void>;
  openCommand(command: Command): void;
};

export const ChatContext = createContext<ChatActions | null>(null);

export function useChat(): ChatActions {
  const chat = useContext(ChatContext);
  if (!chat) throw new Error("useChat works only inside a chat.");
  return chat;
}
