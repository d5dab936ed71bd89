import { ChatRoute } from "@/components/chat/chat-route";

export default function NewChatPage() {
  return <ChatRoute />;
}
