import type { Metadata } from "next";
import { SharedConversation } from "@/components/chat/sharing/shared-conversation";
import { apiUrl } from "@/lib/client/api";
import { load, Preload } from "@/lib/next/load";

type Props = { params: Promise<{ token: string }> };

const sharedUrl = (token: string) => apiUrl("/api/shared/conversation", { token });
const loadShared = (token: string) => load(sharedUrl(token), [400, 401, 404]);

export async function generateMetadata({ params }: Props): Promise<Metadata> {
  const title = (await loadShared((await params).token))?.title ?? "Conversation";
  const description = "A conversation shared from Vitrine";
  return { title, description, openGraph: { title, description, siteName: "Vitrine", type: "website" } };
}

export default async function SharedConversationPage({ params }: Props) {
  const { token } = await params;
  await loadShared(token);
  return (
    <Preload urls={[sharedUrl(token)]}>
      <SharedConversation />
    </Preload>
  );
}
