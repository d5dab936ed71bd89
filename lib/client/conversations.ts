import type { Conversation } from "@/lib/contract/conversation";
import { api } from "./api";
import { refresh } from "./use-api";

export type ConversationPage = { conversations: Conversation[]; nextCursor: string | null };

export function titleOf(conversation: Conversation | undefined): string {
  return conversation?.title || (conversation?.kind === "session" ? "Agent session" : "New chat");
}

export async function renameConversation(id: string, title: string) {
  await api("PATCH /api/conversations/{id}", { params: { id }, json: { title } });
  await refreshConversations();
}

export async function markConversation(id: string, json: { pinned?: boolean; archived?: boolean }) {
  await api("PATCH /api/conversations/{id}", { params: { id }, json });
  await refreshConversations();
}

/** Loads again the lists of conversations and their titles, but not their messages. */
export function refreshConversations() {
  return refresh(/^\/api\/conversations(\/[^/]+)?(\?|$)/);
}
