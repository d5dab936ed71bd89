import { ChatRoute } from "@/components/chat/chat-route";
import { apiUrl } from "@/lib/client/api";
import { titleOf } from "@/lib/client/conversations";
import { CATALOG_PAGE_SIZE } from "@/lib/client/page-sizes";
import { load, Preload } from "@/lib/next/load";

type Props = { params: Promise<{ id: string }> };

const conversationUrl = (id: string) => apiUrl("/api/conversations/{id}", { id });

export async function generateMetadata({ params }: Props) {
  return { title: titleOf(await load(conversationUrl((await params).id))) };
}

export default async function ConversationPage({ params }: Props) {
  const { id } = await params;
  const projectId = (await load(conversationUrl(id)))?.projectId;
  const urls = [
    conversationUrl(id),
    apiUrl("/api/conversations/{id}/messages", { id }),
    apiUrl("/api/artifacts", { conversationId: id, limit: CATALOG_PAGE_SIZE }),
    projectId ? apiUrl("/api/projects/{id}", { id: projectId }) : undefined,
  ];
  return (
    <Preload urls={urls}>
      <ChatRoute />
    </Preload>
  );
}
