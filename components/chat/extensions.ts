import { type ComponentType, lazy } from "react";
import type { Conversation, Message } from "@/lib/contract/conversation";
import { ExportMenuItem } from "./export/export-menu-item";
import type { ToolCall } from "./thread/tool-calls";

// These lists are in the chat's first bundle: wrap all but the smallest components in `lazy`.

/** `isLatest`: the call is in the thread's last message. A card can act through `useChat()`. */
export type ToolCardProps = { call: ToolCall; isLatest: boolean };

/** Drawn under a tool call's row; each that accepts the call is shown. */
export const toolCards: { accepts(call: ToolCall): boolean; Card: ComponentType<ToolCardProps> }[] = [
  {
    accepts: (call) => Boolean(call.output?.action),
    Card: lazy(() => import("@/components/delivery/actions/tool-action-card")),
  },
  { accepts: (call) => call.output?.state === "input-required", Card: lazy(() => import("./agents/question-card")) },
  { accepts: (call) => typeof call.output?.notice === "string", Card: lazy(() => import("./agents/result-notice")) },
];

/** `text` is the reply's Markdown. */
export type MessageActionProps = { message: Message; text: string; conversationId: string };

/** Small icon buttons under a finished reply that has text. */
export const messageActions: ComponentType<MessageActionProps>[] = [lazy(() => import("./export/save-message-menu"))];

/** Each draws a MenuItem, or nothing. The menu unmounts when it closes, so an item opens a dialog through `showDialog`. */
export type ConversationMenuItemProps = {
  conversation: Conversation;
  showDialog(dialog: ComponentType<{ conversation: Conversation; onClose(): void }>): void;
};

export const conversationMenuItems: ComponentType<ConversationMenuItemProps>[] = [
  ExportMenuItem,
  lazy(() => import("@/components/projects/move-to-project-item")),
];
