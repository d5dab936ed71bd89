import { type ComponentType, createContext, useContext } from "react";
import type { Conversation, Message } from "@/lib/contract/conversation";
import type { ToolCall } from "./thread/tool-calls";

/** `isLatest`: the call is in the thread's last message. A card can act through `useChat()`. */
export type ToolCardProps = { call: ToolCall; isLatest: boolean };

/** `text` is the reply's Markdown. */
export type MessageActionProps = { message: Message; text: string; conversationId: string };

/** The menu unmounts when it closes, so an item opens a dialog through `showDialog`. */
export type ConversationMenuItemProps = {
  conversation: Conversation;
  showDialog(dialog: ComponentType<{ conversation: Conversation; onClose(): void }>): void;
};

/** What other subjects add to the chat. The lists are in shell/extensions.tsx, so that the chat imports none of them. */
export type ChatExtensions = {
  /** Drawn under a tool call's row; each that accepts the call is shown. */
  toolCards: { accepts(call: ToolCall): boolean; Card: ComponentType<ToolCardProps> }[];
  /** Small icon buttons under a finished reply that has text. */
  messageActions: ComponentType<MessageActionProps>[];
  /** Each draws a MenuItem, or nothing. */
  conversationMenuItems: ComponentType<ConversationMenuItemProps>[];
};

export const ChatExtensionsContext = createContext<ChatExtensions>({
  toolCards: [],
  messageActions: [],
  conversationMenuItems: [],
});

export const useChatExtensions = () => useContext(ChatExtensionsContext);
