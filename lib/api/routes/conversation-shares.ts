import { z } from "zod";
import { openSharedConversation } from "@/lib/chat/sharing/open-shared-conversation";
import {
  getShareState,
  listConversationShares,
  shareConversation,
  unshareConversation,
} from "@/lib/chat/sharing/share-conversation";
import { conversationShareSchema, sharedConversationSchema, shareStateSchema } from "@/lib/contract/conversation-share";
import { route } from "../route";

export const conversationShareRoutes = [
  route({
    method: "GET",
    path: "/api/conversations/{id}/share",
    summary: "Get a conversation's public link, if it has one",
    access: "write",
    response: shareStateSchema,
    handle: ({ services, principal, params }) => getShareState(services, principal, params.id),
  }),
  route({
    method: "PUT",
    path: "/api/conversations/{id}/share",
    summary: "Make a public link to the conversation as it is now, or bring its link up to date",
    access: "write",
    response: shareStateSchema,
    handle: ({ services, principal, params }) => shareConversation(services, principal, params.id),
  }),
  route({
    method: "DELETE",
    path: "/api/conversations/{id}/share",
    summary: "Revoke a conversation's public link",
    access: "write",
    handle: ({ services, principal, params }) => unshareConversation(services, principal, params.id),
  }),
  route({
    method: "GET",
    path: "/api/conversation-shares",
    summary: "List the latest 1,000 working links to conversations that you made",
    access: "read",
    response: z.object({ shares: z.array(conversationShareSchema) }),
    handle: ({ services, principal }) => listConversationShares(services, principal),
  }),
  route({
    method: "GET",
    path: "/api/shared/conversation",
    summary: "Get the conversation behind a public link",
    access: "public",
    query: z.object({ token: z.string().describe("The last part of the link.") }),
    response: sharedConversationSchema,
    handle: ({ services, query }) => openSharedConversation(services, query.token),
  }),
];
