export { ConversationNotFound as default } from "@/components/chat/conversation-not-found";

export const metadata = { title: "Conversation not found" };
